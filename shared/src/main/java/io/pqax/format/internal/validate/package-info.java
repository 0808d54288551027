/** The rules of the format, in groups by what each needs to see. */
package io.pqax.format.internal.validate;
