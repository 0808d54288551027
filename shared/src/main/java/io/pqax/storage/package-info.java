/** Stores on disk and in Azure behind one interface, and the limit and retries that their requests share. */
package io.pqax.storage;
