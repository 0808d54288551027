/** What the rules examine: a footprint's tables, folders and models, each with its settings and its history. */
package io.pqax.advice.internal.subject;
