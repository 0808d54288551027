/** The Azure Functions app. It supplies triggers and stores; the work is that of {@link io.pqax.job}. */
package io.pqax.functions;
