/** The front door of the library, and the exception for every failure that a user can mend. */
package io.pqax;
