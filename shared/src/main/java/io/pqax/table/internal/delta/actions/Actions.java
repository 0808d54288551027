package io.pqax.table.internal.delta.actions;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.Entry;
import io.pqax.storage.internal.Uris;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The actions of one commit, checkpoint part or sidecar, less all that we do not use. */
public final class Actions {
    /** The kinds that we read. Adds come after removes, so that they win where a checkpoint has both. */
    public static final List<String> KINDS =
            List.of("protocol", "metaData", "domainMetadata", "sidecar", "remove", "add", "commitInfo");

    public static final String CLUSTERING_DOMAIN = "delta.clustering";

    private @Nullable Protocol protocol;
    private @Nullable Metadata metadata;
    private @Nullable CommitInfo info;
    private final Map<String, Domain> domains = new HashMap<>();
    private final List<String> sidecars = new ArrayList<>();
    private final List<byte[]> batches = new ArrayList<>();
    private FileBatch openBatch = new FileBatch();

    /** A metadata domain. That of clustering has the physical names of its top-level columns. */
    public record Domain(boolean isRemoved, @Nullable List<String> clusteringColumns) {}

    public void add(String kind, Struct action, boolean dataValues) {
        switch (kind) {
            case "protocol" -> protocol = Protocol.of(action);
            case "metaData" -> metadata = Metadata.of(action, dataValues);
            case "commitInfo" -> info = info == null ? CommitInfo.of(action, dataValues) : info;
            case "domainMetadata" -> addDomain(action);
            case "add" -> addFile(action, FileStats.of(action));
            case "sidecar" -> pathOf(action).ifPresent(path -> sidecars.add(Entry.nameOf(Uris.decode(path))));
            default -> pathOf(action).ifPresent(path -> append(RemoveFile.of(path, action)));
        }
    }

    /** Takes an add action whose statistics are already parsed. */
    public void addFile(Struct add, FileStats stats) {
        pathOf(add).ifPresent(path -> append(AddFile.of(path, add, stats)));
    }

    private static Optional<String> pathOf(Struct action) {
        return Optional.ofNullable(action.text("path")).map(Uris::withoutSecrets);
    }

    private void append(FileAction action) {
        openBatch.append(action);
        if (openBatch.isFull()) {
            batches.add(openBatch.toBytes());
            openBatch = new FileBatch();
        }
    }

    private void addDomain(Struct action) {
        String name = action.text("domain");
        if (name != null) {
            String configuration = name.equals(CLUSTERING_DOMAIN) ? action.text("configuration") : null;
            domains.put(
                    name,
                    new Domain(
                            Boolean.TRUE.equals(action.flag("removed")),
                            configuration == null ? null : clusteringColumns(configuration)));
        }
    }

    private static @Nullable List<String> clusteringColumns(String configuration) {
        try {
            List<String> columns = new ArrayList<>();
            for (Object element : JsonStruct.parse(configuration).elements("clusteringColumns")) {
                if (element instanceof List<?> path && !path.isEmpty() && path.get(0) instanceof String column) {
                    columns.add(column);
                }
            }
            return columns;
        } catch (LogException damaged) {
            return null;
        }
    }

    /** The compact form, in pieces: first all that a small file has, then the full batches of a large one. */
    public List<byte[]> encode() {
        BinaryWriter out = new BinaryWriter();
        CompactValues.writeOptional(out, protocol, Protocol::write);
        CompactValues.writeOptional(out, metadata, Metadata::write);
        CompactValues.writeOptional(out, info, CommitInfo::write);
        out.writeLong(domains.size());
        domains.forEach((name, domain) -> {
            out.writeText(name).writeFlag(domain.isRemoved());
            CompactValues.writeOptional(
                    out, domain.clusteringColumns(), (columns, to) -> CompactValues.writeTexts(to, columns));
        });
        CompactValues.writeTexts(out, sidecars);
        out.writeLong(batches.size()).writeBytes(openBatch.toBytes());
        List<byte[]> pieces = new ArrayList<>(List.of(out.toBytes()));
        pieces.addAll(batches);
        return pieces;
    }

    public static Actions decodeWhole(List<byte[]> pieces) {
        return Objects.requireNonNull(decode(pieces::get));
    }

    /** Reads what {@link #encode} gave; null if a piece is gone. */
    public static @Nullable Actions decode(IntFunction<byte @Nullable []> pieces) {
        byte[] first = pieces.apply(0);
        if (first == null) {
            return null;
        }
        BinaryReader in = new BinaryReader(first);
        Actions actions = new Actions();
        actions.protocol = CompactValues.readOptional(in, Protocol::read);
        actions.metadata = CompactValues.readOptional(in, Metadata::read);
        actions.info = CompactValues.readOptional(in, CommitInfo::read);
        for (int left = in.readInt(); left > 0; left--) {
            actions.domains.put(
                    in.readText(), new Domain(in.readFlag(), CompactValues.readOptional(in, CompactValues::readTexts)));
        }
        actions.sidecars.addAll(CompactValues.readTexts(in));
        for (int piece = 1, last = in.readInt(); piece <= last; piece++) {
            byte[] batch = pieces.apply(piece);
            if (batch == null) {
                return null;
            }
            actions.batches.add(batch);
        }
        actions.batches.add(in.readBytes());
        return actions;
    }

    /** The file actions, oldest first, for {@link FileBatch#decode}. */
    public List<byte[]> batches() {
        return batches;
    }

    public @Nullable Protocol protocol() {
        return protocol;
    }

    public @Nullable Metadata metadata() {
        return metadata;
    }

    public @Nullable CommitInfo info() {
        return info;
    }

    public Map<String, Domain> domains() {
        return domains;
    }

    /** Names of files in {@code _delta_log/_sidecars}. */
    public List<String> sidecars() {
        return sidecars;
    }
}
