package io.pqax.table.internal.delta.actions;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Parses a commit, a compacted log or a JSON checkpoint: a series of objects, however they are spread over lines. */
public final class JsonLogFile {
    private JsonLogFile() {}

    /** With {@code onlyInfo}, stops at the {@code commitInfo} and keeps nothing else. */
    public static Actions parse(InputStream content, boolean onlyInfo, boolean dataValues) {
        Actions actions = new Actions();
        ActionLimit limit = new ActionLimit(content);
        try (JsonParser parser = LogJson.FACTORY.createParser(limit)) {
            while (!(onlyInfo && actions.info() != null) && parser.nextToken() != null) {
                if (parser.currentToken() != JsonToken.START_OBJECT) {
                    throw new LogException("Line " + parser.currentLocation().getLineNr() + " is not an action.");
                }
                for (String kind; (kind = parser.nextFieldName()) != null; ) {
                    parser.nextToken();
                    boolean isWanted = onlyInfo ? kind.equals("commitInfo") : Actions.KINDS.contains(kind);
                    JsonStruct action = isWanted ? JsonStruct.from(LogJson.read(parser)) : null;
                    if (action == null) {
                        parser.skipChildren();
                    } else {
                        actions.add(kind, action, dataValues);
                    }
                }
                limit.startAction();
            }
        } catch (IOException failure) {
            throw LogJson.refusal(failure);
        }
        return actions;
    }

    /** Ends an enormous action early, also where the parser skips it and so applies no limit of its own. */
    private static final class ActionLimit extends FilterInputStream {
        private long bytes;

        ActionLimit(InputStream content) {
            super(content);
        }

        void startAction() {
            bytes = 0;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (bytes > LogJson.MAX_ACTION_BYTES) {
                throw LogJson.pastLimits();
            }
            int count = in.read(target, offset, length);
            bytes += count;
            return count;
        }
    }
}
