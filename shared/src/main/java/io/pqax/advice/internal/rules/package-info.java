/** What every rule shares. The rules themselves are in the packages below, one class each. */
package io.pqax.advice.internal.rules;
