/** The settings of the app, and the part of a target that a caller may ask for. */
package io.pqax.functions.settings;
