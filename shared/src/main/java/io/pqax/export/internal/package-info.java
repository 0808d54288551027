/** What an export holds, and how its tables are staged before any format writes them. */
package io.pqax.export.internal;
