/** Rules about what a table's folder stores beside its live files: dead files and the log. */
package io.pqax.advice.internal.rules.storage;
