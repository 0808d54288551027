/** The {@code pqax} command: its options and what it prints. The work is done by the library. */
package io.pqax.cli;
