/** The one policy that decides whether a proposal gets SQL, and the statements themselves. */
package io.pqax.advice.internal.sql;
