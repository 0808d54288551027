/** Rules about data that nobody may want. Storage cannot prove that, so none of them proposes SQL. */
package io.pqax.advice.internal.rules.idle;
