/** Turns footprints into ranked findings, with Spark SQL where the footprint proves it safe. It changes no table. */
package io.pqax.advice;
