/** What several commands share: groups of options, what those options set up, and the exit codes. */
package io.pqax.cli.options;
