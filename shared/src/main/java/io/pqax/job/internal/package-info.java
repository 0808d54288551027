/** The parts of the job that are not API: reading its settings, its small stored records, and posting to chats. */
package io.pqax.job.internal;
