package io.pqax.table.internal.folder;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.RangeStream;
import io.pqax.table.internal.TableScan;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Reads the small files in which a writer lists its committed data files, through the cache. */
final class CommitFiles {
    interface Parser {
        /** The texts to keep of a file. An {@link IOException} means that it is damaged. */
        List<String> parse(InputStream content) throws IOException;
    }

    /** Without every commit file, it is unknown which data files count. */
    static final class UnreadException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient Issue issue;

        UnreadException(Issue issue) {
            super(issue.message());
            this.issue = issue;
        }

        Issue issue() {
            return issue;
        }
    }

    private static final String LOST = "A commit file was not read, so it is unknown which data files count.";

    private CommitFiles() {}

    static List<String> read(TableScan scan, String parserName, Entry file, Parser parser) {
        byte[] cached = scan.cache().find(parserName, file);
        if (cached != null) {
            List<String> texts = new ArrayList<>();
            for (BinaryReader in = new BinaryReader(cached); in.hasMore(); ) {
                texts.add(in.readText());
            }
            return texts;
        }
        List<String> texts;
        try {
            texts = parser.parse(
                    new RangeStream(scan.store(), file.path(), 0, file.size(), RangeStream.LARGEST_WINDOW));
        } catch (StorageException failure) {
            throw new UnreadException(Issue.of(IssueCode.COMMIT_FILE_NOT_READ, file.path(), LOST, failure));
        } catch (IOException damaged) {
            // The parser's message may quote a path.
            throw unread(file.path(), "It is damaged. Restore it.");
        }
        if (scan.cache().isOn()) {
            BinaryWriter out = new BinaryWriter();
            texts.forEach(out::writeText);
            scan.cache().keep(parserName, file, out.toBytes());
        }
        return texts;
    }

    static UnreadException unread(String path, String cause) {
        return new UnreadException(new Issue(IssueCode.COMMIT_FILE_NOT_READ, path, LOST + " " + cause));
    }
}
