package io.pqax.collect.internal.work;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.parquet.FooterException;
import io.pqax.table.internal.parquet.FooterReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** For each wanted file of a slice, in order, its footer or the reason that there is none. */
public record SliceFooters(List<Result> results) {
    /** Exactly one of the two is set. The footer stays in its compact encoding, a fifth of the size of its objects. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Result(byte @Nullable [] footer, @Nullable Issue failure) {}

    public static SliceFooters read(Slice slice, FooterReader reader, Workers workers) {
        List<Integer> indexes =
                IntStream.range(0, slice.wanted().size()).boxed().toList();
        return new SliceFooters(workers.map(indexes, index -> read(slice.entry(index), reader)));
    }

    public static SliceFooters failed(Slice slice, Issue why) {
        return new SliceFooters(Collections.nCopies(slice.wanted().size(), new Result(null, why)));
    }

    public List<Issue> failures() {
        return results.stream().map(Result::failure).filter(Objects::nonNull).toList();
    }

    private static Result read(@Nullable Entry file, FooterReader reader) {
        if (file == null) {
            String message = "The file is outside the table folder, so its footer was not read.";
            return new Result(null, new Issue(IssueCode.FILE_OUTSIDE_TABLE, null, message));
        }
        try {
            return new Result(reader.read(file), null);
        } catch (FooterException failure) {
            return new Result(null, failure.toIssue(null));
        }
    }

    byte[] encode() {
        BinaryWriter out = new BinaryWriter(results.stream()
                .mapToInt(result -> result.footer == null ? 0 : result.footer.length + 2 * Long.BYTES)
                .sum());
        for (Result result : results) {
            if (result.footer != null) {
                out.writeText(null).writeBytes(result.footer);
            } else if (result.failure != null) {
                out.writeText(result.failure.code().name())
                        .writeText(result.failure.message())
                        .writeFlag(result.failure.isPassing());
            }
        }
        return out.toBytes();
    }

    static SliceFooters decode(byte[] bytes) {
        List<Result> results = new ArrayList<>();
        for (BinaryReader in = new BinaryReader(bytes); in.hasMore(); ) {
            String code = in.readNullableText();
            results.add(
                    code == null
                            ? new Result(in.readBytes(), null)
                            : new Result(null, new Issue(IssueCode.valueOf(code), null, in.readText(), in.readFlag())));
        }
        return new SliceFooters(results);
    }
}
