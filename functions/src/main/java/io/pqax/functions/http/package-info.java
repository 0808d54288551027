/** The routes of the API, which docs/reference/api.md describes. */
package io.pqax.functions.http;
