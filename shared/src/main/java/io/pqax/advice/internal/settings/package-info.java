/** The settings that steer the rules, and what they say of one table, folder or model. */
package io.pqax.advice.internal.settings;
