/** What a summary is made of, and how it follows tables and folders from night to night. */
package io.pqax.estate.internal;
