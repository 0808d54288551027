package io.pqax.advice.internal.rules;

import io.pqax.advice.Rule;
import io.pqax.advice.internal.rules.directlake.DictionaryFallback;
import io.pqax.advice.internal.rules.directlake.GuardrailFiles;
import io.pqax.advice.internal.rules.directlake.GuardrailModelSize;
import io.pqax.advice.internal.rules.directlake.GuardrailRowGroups;
import io.pqax.advice.internal.rules.directlake.GuardrailRows;
import io.pqax.advice.internal.rules.directlake.SmallRowGroups;
import io.pqax.advice.internal.rules.directlake.UnusedColumns;
import io.pqax.advice.internal.rules.directlake.VOrder;
import io.pqax.advice.internal.rules.idle.AbandonedTable;
import io.pqax.advice.internal.rules.idle.CopiedTable;
import io.pqax.advice.internal.rules.idle.FastGrowth;
import io.pqax.advice.internal.rules.idle.LeftoverFolder;
import io.pqax.advice.internal.rules.layout.DeletionVectors;
import io.pqax.advice.internal.rules.layout.IcebergRewrite;
import io.pqax.advice.internal.rules.layout.OverPartitioning;
import io.pqax.advice.internal.rules.layout.SmallFiles;
import io.pqax.advice.internal.rules.layout.StaleColumns;
import io.pqax.advice.internal.rules.layout.UncompressedFiles;
import io.pqax.advice.internal.rules.storage.ExpiredLog;
import io.pqax.advice.internal.rules.storage.IcebergExpiredSnapshots;
import io.pqax.advice.internal.rules.storage.IcebergOrphanFiles;
import io.pqax.advice.internal.rules.storage.MissingCheckpoint;
import io.pqax.advice.internal.rules.storage.ReclaimableBytes;
import io.pqax.advice.internal.settings.Threshold;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The class behind each rule. */
public final class Checks {
    private static final Map<Rule, Check> ALL = new EnumMap<>(Rule.class);

    static {
        for (Rule rule : Rule.values()) {
            ALL.put(rule, create(rule));
        }
    }

    private Checks() {}

    public static List<Threshold> thresholds() {
        return ALL.values().stream()
                .flatMap(check -> check.thresholds().stream())
                .distinct()
                .toList();
    }

    static Map<Rule, Check> all() {
        return ALL;
    }

    private static Check create(Rule rule) {
        return switch (rule) {
            case RECLAIMABLE_BYTES -> new ReclaimableBytes();
            case ICEBERG_EXPIRED_SNAPSHOTS -> new IcebergExpiredSnapshots();
            case ICEBERG_ORPHAN_FILES -> new IcebergOrphanFiles();
            case MISSING_CHECKPOINT -> new MissingCheckpoint();
            case EXPIRED_LOG -> new ExpiredLog();
            case SMALL_FILES -> new SmallFiles();
            case DELETION_VECTORS -> new DeletionVectors();
            case OVER_PARTITIONING -> new OverPartitioning();
            case STALE_COLUMNS -> new StaleColumns();
            case UNCOMPRESSED_FILES -> new UncompressedFiles();
            case ICEBERG_REWRITE -> new IcebergRewrite();
            case GUARDRAIL_FILES -> new GuardrailFiles();
            case GUARDRAIL_ROW_GROUPS -> new GuardrailRowGroups();
            case GUARDRAIL_ROWS -> new GuardrailRows();
            case GUARDRAIL_MODEL_SIZE -> new GuardrailModelSize();
            case SMALL_ROW_GROUPS -> new SmallRowGroups();
            case V_ORDER -> new VOrder();
            case DICTIONARY_FALLBACK -> new DictionaryFallback();
            case UNUSED_COLUMNS -> new UnusedColumns();
            case COPIED_TABLE -> new CopiedTable();
            case ABANDONED_TABLE -> new AbandonedTable();
            case LEFTOVER_FOLDER -> new LeftoverFolder();
            case FAST_GROWTH -> new FastGrowth();
        };
    }
}
