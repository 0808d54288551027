/** HTTPS requests: connections, the proxy, the limit on those in flight, and their retries. */
package io.pqax.storage.internal.http;
