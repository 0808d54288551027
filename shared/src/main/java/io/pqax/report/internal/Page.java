package io.pqax.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/** Joins the resources and the data into one page, whose policy lets only that script and style run. */
public final class Page {
    private static final List<String> STYLES = List.of("theme", "layout", "findings", "tables", "charts");
    /** They share one scope, and each may use those before it as it loads. */
    private static final List<String> SCRIPTS = List.of(
            "dom",
            "figures",
            "model",
            "stack",
            "overview",
            "findings",
            "tables",
            "detail",
            "squarify",
            "treemap",
            "sizes",
            "trends",
            "issues",
            "main");

    private Page() {}

    public static void write(PageData data, Writer out) throws IOException {
        String style = join(STYLES, ".css");
        String script = join(SCRIPTS, ".js");
        String policy = "default-src 'none'; style-src " + hash(style) + "; script-src " + hash(script)
                + "; img-src data:; base-uri 'none'; form-action 'none'";
        String page = resource("page.html")
                .replace("{{policy}}", policy)
                .replace("{{style}}", style)
                .replace("{{script}}", script);
        int place = page.indexOf("{{data}}");
        out.write(page, 0, place);
        data.write(out);
        out.write(page.substring(place + "{{data}}".length()));
        out.flush();
    }

    private static String join(List<String> names, String extension) throws IOException {
        StringBuilder joined = new StringBuilder();
        for (String name : names) {
            joined.append('\n').append(resource(name + extension));
        }
        return joined.toString();
    }

    /** A browser hashes the text with plain line feeds, whatever the checkout made of them. */
    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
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
}
