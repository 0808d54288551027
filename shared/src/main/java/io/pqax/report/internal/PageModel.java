package io.pqax.report.internal;

import io.pqax.advice.ModelLoad;
import io.pqax.advice.Sku;
import io.pqax.estate.internal.EstateMember;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A semantic model with its tables in all sources, and the guardrails of its capacity if that is known. */
record PageModel(
        String name,
        @Nullable String workspace,
        @Nullable Sku sku,
        long size,
        boolean isAtLeast,
        List<PageModelTable> tables) {

    record PageModelTable(
            int holding,
            @Nullable Long files,
            @Nullable Long rowGroups,
            @Nullable Long rows) {}

    /** Each source that a model reads knows it, and each gives its whole size. */
    static List<PageModel> of(List<EstateMember> members, PageHoldings holdings) {
        Map<List<?>, PageModel> models = new LinkedHashMap<>();
        for (int member = 0; member < members.size(); member++) {
            for (ModelLoad load : members.get(member).advice().models()) {
                PageModel model = models.computeIfAbsent(
                        Arrays.asList(load.workspace(), load.name()),
                        key -> new PageModel(
                                load.name(),
                                load.workspace(),
                                load.sku(),
                                load.size(),
                                load.isAtLeast(),
                                new ArrayList<>()));
                for (ModelLoad.TableLoad table : load.tables()) {
                    Integer holding = holdings.indexOf(member, table.tableId());
                    if (holding != null) {
                        model.tables.add(new PageModelTable(holding, table.files(), table.rowGroups(), table.rows()));
                    }
                }
            }
        }
        return List.copyOf(models.values());
    }
}
