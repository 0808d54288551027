package io.pqax.cli;

import io.pqax.collect.Collector;
import io.pqax.collect.TableOutcome;
import io.pqax.storage.Traffic;
import java.io.PrintWriter;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on a terminal; elsewhere, such as in a log, a line every few seconds. */
final class TableProgress implements Collector.Progress, AutoCloseable {
    private static final long NANOS_BETWEEN_LINES = 5_000_000_000L;
    private static final int BAR_WIDTH = 78;

    private final PrintWriter err;
    private final Traffic traffic;
    private final boolean mayDrawBar;
    private @Nullable ProgressBar bar;
    private long lastLineAt = System.nanoTime();
    private int tables;
    private int done;

    TableProgress(PrintWriter err, Traffic traffic, boolean mayDrawBar) {
        this.mayDrawBar = mayDrawBar;
        this.err = err;
        this.traffic = traffic;
    }

    /** The bar appears only now, after any sign-in prompt. */
    @Override
    @SuppressWarnings("SystemConsoleNull") // Null off a terminal in every JDK but 22 to 24, where a bar is harmless.
    public synchronized void found(int more) {
        tables += more;
        if (bar != null) {
            bar.maxHint(tables);
        } else if (mayDrawBar && System.console() != null) {
            bar = new ProgressBarBuilder()
                    .setTaskName("Tables")
                    .setInitialMax(tables)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .hideEta()
                    .setConsumer(new ConsoleProgressBarConsumer(System.err, BAR_WIDTH))
                    .build();
        }
    }

    @Override
    public synchronized void collected(TableOutcome table) {
        done++;
        if (bar != null) {
            bar.step().setExtraMessage(traffic.requests() + " requests");
        } else if (System.nanoTime() - lastLineAt > NANOS_BETWEEN_LINES) {
            lastLineAt = System.nanoTime();
            err.println("  table " + done + " of " + tables + "; " + traffic.requests() + " requests so far");
        }
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
