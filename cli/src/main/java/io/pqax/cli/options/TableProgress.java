package io.pqax.cli.options;

import io.pqax.collect.Collector;
import io.pqax.collect.TableOutcome;
import io.pqax.storage.Traffic;
import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on a terminal; elsewhere, such as in a log, the lines that the reference prints. */
final class TableProgress implements Collector.Progress, AutoCloseable {
    private static final int BAR_WIDTH = 78;

    private final PrintWriter out;
    private final Traffic traffic;
    private final boolean mayDrawBar;
    private @Nullable ProgressBar bar;
    private int tables;
    private int done;

    TableProgress(PrintWriter out, Traffic traffic, boolean mayDrawBar) {
        this.mayDrawBar = mayDrawBar;
        this.out = out;
        this.traffic = traffic;
    }

    /** For one of several sources, whose lines would mix. A long pause still needs its reason. */
    Collector.Progress onlyPauses() {
        return new Collector.Progress() {
            @Override
            public void waiting(Duration pause, String cause) {
                TableProgress.this.waiting(pause, cause);
            }
        };
    }

    /** The bar appears only now, after any sign-in prompt. */
    @Override
    @SuppressWarnings("SystemConsoleNull") // Null off a terminal in every JDK but 22 to 24, where a bar is harmless.
    public synchronized void discovered(int found, int items) {
        tables = found;
        out.println("Found " + tables + " tables in " + items + " items.");
        out.flush();
        if (mayDrawBar && System.console() != null) {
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
    public synchronized void waiting(Duration pause, String cause) {
        out.println("Storage is failing. Coming back in " + pause.toSeconds() + " s. " + cause);
        out.flush();
    }

    @Override
    public synchronized void collected(TableOutcome table) {
        done++;
        if (bar != null) {
            bar.step().setExtraMessage(traffic.requests() + " requests");
        } else {
            out.println("  table " + done + " of " + tables + ": " + table.footers() + " footers, " + table.issues()
                    + " issues; " + traffic.requests() + " requests so far");
            out.flush();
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
