/** Rules that matter to a table only because a Direct Lake model reads it. */
package io.pqax.advice.internal.rules.directlake;
