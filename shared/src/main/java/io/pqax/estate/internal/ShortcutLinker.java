package io.pqax.estate.internal;

import io.pqax.estate.internal.Holding.HoldingLinks;
import io.pqax.estate.internal.Holding.Mention;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tells a shortcut at which table of the estate its bytes count, and that table who depends on it. */
public final class ShortcutLinker {
    private final Map<String, Mention> tables = new HashMap<>();
    private final Map<String, List<Mention>> shortcutsTo = new HashMap<>();

    private ShortcutLinker() {}

    public static List<EstateMember> link(List<EstateMember> members) {
        ShortcutLinker shortcuts = new ShortcutLinker();
        members.forEach(member -> member.holdings().forEach(holding -> shortcuts.add(member, holding)));
        return members.stream()
                .map(member -> member.with(
                        member.holdings().stream().map(shortcuts::link).toList()))
                .toList();
    }

    private void add(EstateMember member, Holding holding) {
        String workspace = member.origin().workspace();
        HoldingLinks links = holding.links();
        if (links.shortcutTarget() != null) {
            shortcutsTo
                    .computeIfAbsent(links.shortcutTarget(), absent -> new ArrayList<>())
                    .add(Holdings.shortcut(workspace, holding.item(), holding.name(), holding.team()));
        } else if (links.location() != null) {
            tables.put(links.location(), new Mention(workspace + "/" + holding.nameWithItem(), holding.team()));
        }
    }

    private Holding link(Holding holding) {
        HoldingLinks links = holding.links();
        Mention target = tables.get(links.shortcutTarget());
        List<Mention> shortcuts = shortcutsTo.getOrDefault(links.location(), List.of());
        if (target == null && shortcuts.isEmpty()) {
            return holding;
        }
        List<Mention> dependents = Stream.concat(links.dependents().stream(), shortcuts.stream())
                .distinct()
                .toList();
        Mention countedAt = target != null ? target : links.countedAt();
        return holding.with(new HoldingLinks(links.location(), links.shortcutTarget(), countedAt, dependents));
    }
}
