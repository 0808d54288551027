/** What Fabric knows and storage does not: names and ids, capacities, shortcuts, and the models that read each table. */
package io.pqax.fabric;
