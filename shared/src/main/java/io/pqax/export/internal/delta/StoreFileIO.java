package io.pqax.export.internal.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.pqax.format.Unknown;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A store as Delta Kernel's file system, with the store's folder for its root. Only log files pass through it. */
public final class StoreFileIO implements FileIO {
    private static final RecentLogFiles RECENT = new RecentLogFiles();

    private final WritableStore store;

    /** The files that never change, as last listed. That is all but {@code _last_checkpoint}. */
    private final Map<String, Entry> listed = new ConcurrentHashMap<>();

    public StoreFileIO(WritableStore store) {
        this.store = store;
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String path) throws IOException {
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        List<Entry> entries = orNotFound(() -> store.children(inStore(folder.substring(0, folder.length() - 1))));
        entries.stream()
                .filter(entry -> !entry.name().startsWith("_") && Unknown.isKnown(entry.version()))
                .forEach(entry -> listed.put(folder + entry.name(), entry));
        return KernelInternals.closeable(entries.stream()
                .filter(Entry::isFile)
                .map(entry -> FileStatus.of(folder + entry.name(), entry.size(), entry.modifiedAt()))
                .filter(file -> file.getPath().compareTo(path) >= 0)
                .iterator());
    }

    @Override
    public FileStatus getFileStatus(String path) throws IOException {
        Entry entry = orNotFound(() -> store.describe(inStore(path)));
        return FileStatus.of(path, entry.size(), entry.modifiedAt());
    }

    @Override
    public String resolvePath(String path) {
        return path;
    }

    @Override
    public boolean mkdirs(String path) {
        return true;
    }

    @Override
    public InputFile newInputFile(String path, long size) {
        return new Input(path);
    }

    @Override
    public OutputFile newOutputFile(String path) {
        return new Output(path);
    }

    @Override
    public boolean delete(String path) {
        store.delete(inStore(path));
        return true;
    }

    @Override
    public Optional<String> getConf(String key) {
        return key.equals("parquet.compression") ? Optional.of("SNAPPY") : Optional.empty();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) throws IOException {
        put(to, orNotFound(() -> store.read(inStore(from))), overwrite);
    }

    /** Kernel wraps what its file system throws; callers want to know whether storage failed, and how. */
    static RuntimeException unwrap(RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StorageException storage) {
                return storage;
            }
        }
        return failure;
    }

    /** Kernel takes {@link FileAlreadyExistsException} to mean that another writer won the version. */
    private void put(String path, byte[] content, boolean overwrite) throws FileAlreadyExistsException {
        listed.remove(path);
        if (overwrite) {
            store.put(inStore(path), content);
        } else if (!store.putIfAbsent(inStore(path), content)) {
            throw new FileAlreadyExistsException(path);
        }
    }

    private static String inStore(String path) {
        return path.substring(1);
    }

    private static <T> T orNotFound(Supplier<T> request) throws FileNotFoundException {
        try {
            return request.get();
        } catch (StorageException failure) {
            if (failure.isMissing()) {
                throw new FileNotFoundException(failure.getMessage());
            }
            throw failure;
        }
    }

    /** Fetched whole, in one request. */
    private final class Input implements InputFile {
        private final String path;
        private byte @Nullable [] content;

        Input(String path) {
            this.path = path;
        }

        @Override
        public String path() {
            return path;
        }

        @Override
        public long length() throws IOException {
            return content().length;
        }

        @Override
        public SeekableInputStream newStream() throws IOException {
            return new BufferStream(ByteBuffer.wrap(content()));
        }

        private byte[] content() throws IOException {
            if (content == null) {
                Entry entry = listed.get(path);
                content = orNotFound(
                        () -> entry == null ? store.read(inStore(path)) : RECENT.read(store, inStore(path), entry));
            }
            return content;
        }
    }

    private static final class BufferStream extends SeekableInputStream {
        private final ByteBuffer bytes;

        BufferStream(ByteBuffer bytes) {
            this.bytes = bytes;
        }

        @Override
        public long getPos() {
            return bytes.position();
        }

        @Override
        public void seek(long position) {
            bytes.position(Math.toIntExact(position));
        }

        @Override
        public void readFully(byte[] into, int offset, int length) {
            bytes.get(into, offset, length);
        }

        @Override
        public int read() {
            return bytes.hasRemaining() ? bytes.get() & 0xFF : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            int count = Math.min(length, bytes.remaining());
            bytes.get(into, offset, count);
            return count == 0 && length > 0 ? -1 : count;
        }
    }

    private final class Output implements OutputFile {
        private final String path;

        Output(String path) {
            this.path = path;
        }

        @Override
        public String path() {
            return path;
        }

        @Override
        public void writeAtomically(CloseableIterator<String> lines, boolean overwrite) throws IOException {
            StringBuilder text = new StringBuilder();
            try (lines) {
                lines.forEachRemaining(line -> text.append(line).append('\n'));
            }
            put(path, text.toString().getBytes(UTF_8), overwrite);
        }

        @Override
        public PositionOutputStream create(boolean atomic) {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            return new PositionOutputStream() {
                @Override
                public long getPos() {
                    return content.size();
                }

                @Override
                public void write(int value) {
                    content.write(value);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) {
                    content.write(bytes, offset, length);
                }

                @Override
                public void close() throws IOException {
                    put(path, content.toByteArray(), true);
                }
            };
        }
    }
}
