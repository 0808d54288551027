package io.pqax.fuzz;

import io.pqax.collect.CollectionFuzz;
import io.pqax.fabric.internal.api.FabricAnswersFuzz;
import io.pqax.fabric.internal.model.ModelFuzz;
import io.pqax.format.FootprintFuzz;
import io.pqax.storage.internal.azure.ListingFuzz;
import io.pqax.table.internal.delta.CheckpointFuzz;
import io.pqax.table.internal.delta.CommitFuzz;
import io.pqax.table.internal.folder.CommitFileFuzz;
import io.pqax.table.internal.iceberg.IcebergFuzz;
import io.pqax.table.internal.parquet.ParquetFuzz;
import io.pqax.table.internal.sharing.SharingFuzz;
import io.pqax.table.internal.vortex.VortexFuzz;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;

class FuzzRegressionTest {
    @TestFactory
    List<DynamicContainer> keptInputsGiveAResultOrAStatedError() throws IOException {
        return List.of(
                KeptInputs.of("parquet", ParquetFuzz::fuzzerTestOneInput),
                KeptInputs.of("vortex", VortexFuzz::fuzzerTestOneInput),
                KeptInputs.of("commit", CommitFuzz::fuzzerTestOneInput),
                KeptInputs.of("checkpoint", CheckpointFuzz::fuzzerTestOneInput),
                KeptInputs.of("iceberg", IcebergFuzz::fuzzerTestOneInput),
                KeptInputs.of("commit-file", CommitFileFuzz::fuzzerTestOneInput),
                KeptInputs.of("sharing", SharingFuzz::fuzzerTestOneInput),
                KeptInputs.of("listing", ListingFuzz::fuzzerTestOneInput),
                KeptInputs.of("model", ModelFuzz::fuzzerTestOneInput),
                KeptInputs.of("fabric", FabricAnswersFuzz::fuzzerTestOneInput),
                KeptInputs.of("collection", CollectionFuzz::fuzzerTestOneInput),
                KeptInputs.of("footprint", FootprintFuzz::fuzzerTestOneInput));
    }
}
