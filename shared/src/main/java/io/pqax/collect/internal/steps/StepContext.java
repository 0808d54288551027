package io.pqax.collect.internal.steps;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collector;
import io.pqax.collect.TableOutcome;
import io.pqax.collect.internal.cache.SourceCache;
import io.pqax.collect.internal.discover.Lake;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.Slice;
import io.pqax.collect.internal.work.SliceFooters;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.internal.Workers;
import io.pqax.storage.RangeReader;
import io.pqax.storage.RetryPolicy;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.parquet.FooterReader;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** What every step of one collection works with. */
record StepContext(
        CollectOptions options,
        Lake lake,
        WorkFiles work,
        @Nullable SourceCache cache,
        Workers workers,
        Clock clock,
        RetryPolicy retries,
        Collector.Progress progress) {

    SliceFooters readFooters(Slice slice, RangeReader files, ParseCache parsed) {
        return SliceFooters.read(slice, new FooterReader(files, options.read(), parsed), workers);
    }

    void report(TableRef table, Fragment fragment) {
        progress.collected(new TableOutcome(
                table.label(), fragment.facts().footers(), fragment.facts().issues()));
    }
}
