package io.pqax.parquet;

import java.util.List;

/** The schema in a footer. Equal schemas are one physical schema of a footprint. */
public record FileSchema(List<Leaf> leaves) {}
