package io.pqax.table.internal.iceberg;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.TableScan;
import java.io.IOException;
import org.apache.avro.SystemLimitException;

/** Parses metadata files through the cache, and turns every failure into a {@link NotReadException}. */
final class MetadataParsing {
    interface Parser<T> {
        T parse() throws IOException;
    }

    private MetadataParsing() {}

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
        } catch (StreamConstraintsException pastLimit) {
            throw new NotReadException(
                    "It is past the limits of 1,000 levels of nesting or 20 million characters in a string.");
        } catch (SystemLimitException pastLimit) {
            throw new NotReadException("A block of it unpacks to more than the Avro reader allows in this heap."
                    + " Rewrite the manifests, or give the JVM a larger heap (-Xmx).");
        } catch (LinkageError missingCodec) {
            throw new NotReadException(
                    "Its compression is not supported. Write manifests with gzip, Snappy or Zstandard.");
        } catch (IOException | RuntimeException | StackOverflowError failure) {
            throw new NotReadException("It is damaged, encrypted, or not what the Iceberg specification describes ("
                    + failure.getClass().getSimpleName() + "). Check that an Iceberg engine can read the table.");
        }
    }
}
