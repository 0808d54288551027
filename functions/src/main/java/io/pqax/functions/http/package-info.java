/** The routes of the API, which docs/api.md describes. */
package io.pqax.functions.http;
