package io.pqax.table.internal.vortex;

import io.pqax.format.RowSet;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.parquet.FooterException;
import io.pqax.table.internal.parquet.MemoryFile;
import io.pqax.table.internal.parquet.SchemaMerge;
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
