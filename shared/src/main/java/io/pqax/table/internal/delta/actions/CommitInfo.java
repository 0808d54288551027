package io.pqax.table.internal.delta.actions;

import static io.pqax.format.Unknown.orElse;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.table.internal.GeneratedMetadata;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code commitInfo} action, without who made the commit or where.
 *
 * @param parameters null unless data values were asked for
 * @param isGenerated whether XTable made the commit, from another format's metadata
 */
public record CommitInfo(
        long timestamp,
        @Nullable String operation,
        @Nullable String engine,
        @Nullable Boolean isBlindAppend,
        Map<String, String> metrics,
        @Nullable Map<String, String> parameters,
        boolean isGenerated) {

    static CommitInfo of(Struct info, boolean dataValues) {
        return new CommitInfo(
                orElse(info.time("inCommitTimestamp"), info.time("timestamp")),
                info.text("operation"),
                info.text("engineInfo"),
                info.flag("isBlindAppend"),
                info.map("operationMetrics"),
                dataValues && info.child("operationParameters") != null ? info.map("operationParameters") : null,
                GeneratedMetadata.isSignedByXTable(info.map("tags").keySet())
                        || GeneratedMetadata.isSignedByXTable(info.names()));
    }

    static CommitInfo read(BinaryReader in) {
        return new CommitInfo(
                in.readLong(),
                in.readNullableText(),
                in.readNullableText(),
                in.readNullableFlag(),
                CompactValues.readMap(in),
                CompactValues.readOptional(in, CompactValues::readMap),
                in.readFlag());
    }

    void write(BinaryWriter out) {
        out.writeLong(timestamp).writeText(operation).writeText(engine).writeFlag(isBlindAppend);
        CompactValues.writeMap(out, metrics);
        CompactValues.writeOptional(out, parameters, (map, to) -> CompactValues.writeMap(to, map));
        out.writeFlag(isGenerated);
    }
}
