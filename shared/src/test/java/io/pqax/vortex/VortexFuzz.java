package io.pqax.vortex;

import io.pqax.format.RowSet;
import io.pqax.parquet.FooterException;
import io.pqax.parquet.MemoryFile;
import io.pqax.parquet.SchemaMerge;
import io.pqax.snapshot.ParseCache;
import java.util.List;

/** Any file is read or is a {@link FooterException}. */
public final class VortexFuzz {
    private VortexFuzz() {}

    public static void fuzzerTestOneInput(byte[] content) {
        MemoryFile file = new MemoryFile(content);
        VortexFooter footer;
        try {
            footer = new VortexReader(file, ParseCache.OFF).read(file.entry());
        } catch (FooterException refused) {
            return;
        }
        SchemaMerge.addColumnLists(new RowSet(), List.of(footer.columns()), issue -> {});
    }
}
