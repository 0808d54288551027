/** Replays a Delta log, and splits what the table stores by the rules of VACUUM. */
package io.pqax.table.internal.delta;
