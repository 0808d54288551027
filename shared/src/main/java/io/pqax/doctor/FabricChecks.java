package io.pqax.doctor;

import io.pqax.fabric.FabricOptions;
import io.pqax.fabric.WorkspaceNames;
import io.pqax.fabric.internal.api.Capacity;
import io.pqax.fabric.internal.api.FabricApi;
import io.pqax.fabric.internal.api.FabricException;
import io.pqax.fabric.internal.api.FabricItem;
import io.pqax.fabric.internal.model.ModelException;
import io.pqax.fabric.internal.model.ModelFiles;
import io.pqax.storage.Storage;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes one call of each kind to Fabric's API. A collection needs none of them, so a refusal is only a warning. */
record FabricChecks(Storage storage, Checkup checkup) {
    private static final String API = "Fabric's API";

    void check(@Nullable String origin, WorkspaceNames names) {
        String problem = names.problem();
        if (origin == null) {
            checkup.add(
                    problem == null
                            ? DoctorCheck.ok(API, "It is off, so capacities, shortcuts and their models stay unknown.")
                            : DoctorCheck.warning(
                                    API, "It is off, and OneLake did not tell names and ids.", Cure.FABRIC_API_OFF));
        } else if (problem != null) {
            boolean isRefusal = problem.endsWith(Cure.FABRIC_API.text());
            String cause = problem.replace(Cure.FABRIC_API.text(), "").strip();
            checkup.add(DoctorCheck.warning(API, cause, isRefusal ? Cure.FABRIC_API : Cure.NETWORK));
        } else {
            checkup.add(DoctorCheck.ok(API, "It tells the names and ids of the workspace and its items."));
            checkCalls(new FabricApi(origin, storage), names);
        }
    }

    void checkModelFiles(FabricOptions options) {
        for (int index = 0; index < options.models().size(); index++) {
            String subject = "model files " + (index + 1);
            try {
                int models = new ModelFiles(storage)
                        .read(options.models().get(index))
                        .size();
                checkup.add(
                        DoctorCheck.ok(subject, models + (models == 1 ? " model was read." : " models were read.")));
            } catch (ModelException unreadable) {
                checkup.add(DoctorCheck.warning(subject, "They are missing, or could not be read.", Cure.MODEL_FILES));
            }
        }
    }

    private void checkCalls(FabricApi api, WorkspaceNames names) {
        if (names.capacityId() != null) {
            attempt("capacity", Cure.CAPACITY_ROLE, () -> capacity(api.capacities(), names));
        }
        first(names, FabricItem::isLakehouse).ifPresent(lakehouse -> {
            attempt("shortcuts", Cure.SHORTCUT_LIST, () -> {
                api.shortcuts(lakehouse);
                return DoctorCheck.ok("shortcuts", "A lakehouse's shortcuts were listed.");
            });
            attempt("relations", Cure.RELATIONS, () -> {
                api.downstream(lakehouse);
                return DoctorCheck.ok("relations", "What depends on a lakehouse was listed.");
            });
        });
        first(names, FabricItem::isModel)
                .ifPresent(model -> attempt("models", Cure.MODEL_PERMISSION, () -> {
                    api.definition(model);
                    return DoctorCheck.ok("models", "A model's definition was read.");
                }));
    }

    private static DoctorCheck capacity(List<Capacity> visible, WorkspaceNames names) {
        return visible.stream()
                .filter(capacity -> capacity.id().equals(names.capacityId()))
                .findFirst()
                .map(capacity -> capacity.isActive()
                        ? DoctorCheck.ok("capacity", "It is running, and its SKU is " + capacity.sku() + ".")
                        : DoctorCheck.failed("capacity", "It is not active.", Cure.RESUME_CAPACITY))
                .orElse(DoctorCheck.warning(
                        "capacity", "Fabric does not show it to the identity.", Cure.CAPACITY_ROLE));
    }

    private void attempt(String subject, Cure ifRefused, Supplier<DoctorCheck> call) {
        try {
            checkup.add(call.get());
        } catch (FabricException failure) {
            checkup.add(
                    DoctorCheck.warning(subject, failure.getMessage(), failure.isRefusal() ? ifRefused : Cure.NETWORK));
        } catch (ModelException unreadable) {
            checkup.add(DoctorCheck.warning(subject, unreadable.getMessage(), ifRefused));
        }
    }

    private static Optional<FabricItem> first(WorkspaceNames names, Predicate<FabricItem> wanted) {
        return names.folders().entrySet().stream()
                .map(item -> FabricItem.ofFolder(item.getKey(), Objects.requireNonNull(names.id()), item.getValue()))
                .filter(wanted)
                .findFirst();
    }
}
