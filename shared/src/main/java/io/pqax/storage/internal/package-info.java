/** What all stores share: the rules for paths and locations, and folders on disk. */
package io.pqax.storage.internal;
