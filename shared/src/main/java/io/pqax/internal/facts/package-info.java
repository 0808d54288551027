/** What the collector, the export and advice must all agree on about a table's maintenance. */
package io.pqax.internal.facts;
