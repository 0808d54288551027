package io.pqax.iceberg;

import io.pqax.snapshot.TableScan;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import java.io.IOException;

/** Parses metadata files through the cache, and turns every failure into a {@link NotReadException}. */
final class Parsed {
    interface Parser<T> {
        T parse() throws IOException;
    }

    private Parsed() {}

    /** What the parser made of this file in an earlier collection, else now. */
    static byte[] bytes(TableScan scan, String parserName, Entry file, Parser<byte[]> parser) {
        byte[] parsed = scan.cache().find(parserName, file);
        if (parsed == null) {
            parsed = safely(parser);
            scan.cache().keep(parserName, file, parsed);
        }
        return parsed;
    }

    static <T> T safely(Parser<T> parser) {
        try {
            return parser.parse();
        } catch (NotReadException failure) {
            throw failure;
        } catch (StorageException failure) {
            throw new NotReadException(failure);
        } catch (LinkageError missingCodec) {
            throw new NotReadException("Its compression is not supported. Write manifests with gzip or Snappy.");
        } catch (IOException | RuntimeException | StackOverflowError failure) {
            throw new NotReadException("It is damaged, encrypted, or not what the Iceberg specification describes ("
                    + failure.getClass().getSimpleName() + "). Check that an Iceberg engine can read the table.");
        }
    }
}
