package io.pqax.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.databind.ObjectWriter;
import io.pqax.internal.FileFailures;
import io.pqax.internal.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the resources and the data into one page, whose policy lets only that script and style run. */
public final class HtmlPage {
    private static final String DATA = "{{data}}";

    /** Writes not a single {@code <}, so that no name can end the script element or open a comment in it. */
    public static final ObjectWriter DATA_WRITER =
            Json.MAPPER.writer(new AngleBracketEscapes()).without(JsonGenerator.Feature.AUTO_CLOSE_TARGET);

    /** By the script that a page starts with. */
    private static final Map<String, String> PAGES = new ConcurrentHashMap<>();

    private HtmlPage() {}

    public static void write(PageData data, Path file) {
        Path draft = file.resolveSibling("." + UUID.randomUUID() + ".html");
        try {
            Files.createDirectories(draft.toAbsolutePath().resolveSibling("."));
            try {
                try (Writer out = Files.newBufferedWriter(draft)) {
                    writeTo(data, out);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException failure) {
            throw FileFailures.cannotWrite(file, failure);
        }
    }

    public static void write(PageData data, Writer out) {
        try {
            writeTo(data, out);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void writeTo(PageData data, Writer out) throws IOException {
        String page = PAGES.computeIfAbsent(data.footprint() == null ? "estate" : "report", HtmlPage::withoutData);
        int place = page.indexOf(DATA);
        out.write(page, 0, place);
        DATA_WRITER.writeValue(out, data.json());
        out.write(page.substring(place + DATA.length()));
        out.flush();
    }

    private static String withoutData(String entry) {
        String style = Stream.of("theme", "layout", "findings", "tables", "charts", "print")
                .map(name -> resource("styles/" + name + ".css"))
                .collect(Collectors.joining("\n"));
        String code = ScriptLinker.link(entry, name -> resource("scripts/" + name + ".js"));
        String policy = "default-src 'none'; style-src " + hash(style) + "; script-src " + hash(code)
                + "; img-src data:; base-uri 'none'; form-action 'none'";
        return resource("page.html")
                .replace("{{policy}}", policy)
                .replace("{{style}}", style)
                .replace("{{script}}", code);
    }

    /** A browser hashes the text with plain line feeds, whatever the checkout made of them. */
    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(HtmlPage.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static final class AngleBracketEscapes extends CharacterEscapes {
        private static final long serialVersionUID = 1;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes['<'] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return null;
        }
    }
}
