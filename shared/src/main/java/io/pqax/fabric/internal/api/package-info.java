/** The calls to Fabric's REST API, and the two listings in which OneLake gives ids. None of them changes anything. */
package io.pqax.fabric.internal.api;
