package io.pqax.format.internal.json;

import io.pqax.PqaxException;
import io.pqax.format.FootprintException;
import io.pqax.internal.Memory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.ZipException;

/** One JSON document of a footprint, wherever its bytes are. */
public record Document(String name, Opener opener) {
    public interface Opener {
        InputStream open() throws IOException;
    }

    /** Throws {@link FootprintException} if the document is damaged, past a limit or no JSON. */
    public <T> T parse(JsonReader.DocumentParser<T> parser) {
        return Memory.orElse(() -> read(parser), () -> {
            // The file may be valid, so this is no refusal.
            throw new PqaxException("The part " + name + " does not fit in memory. Give Java a larger heap (-Xmx).");
        });
    }

    private <T> T read(JsonReader.DocumentParser<T> parser) {
        try (InputStream in = opener.open()) {
            return new JsonReader(in).read(parser);
        } catch (ZipException | FootprintException broken) {
            throw new FootprintException(
                    "json.invalid", "The part " + name + " cannot be read as JSON: " + broken.getMessage() + ".");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure.getMessage(), failure);
        }
    }
}
