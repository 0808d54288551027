package io.pqax.advice.internal.rules.directlake;

import io.pqax.advice.Severity;
import io.pqax.advice.Sku;
import io.pqax.advice.internal.rules.Check;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedModel;
import io.pqax.measure.internal.Figures;
import java.util.List;

/** The limit on the stored size of all the tables of a model. Capacities from F64 up have none. */
public final class GuardrailModelSize implements Check {
    @Override
    public List<Threshold> thresholds() {
        return List.of(TableGuardrail.SHARE);
    }

    @Override
    public Outcome check(AdvisedModel model) {
        Sku sku = model.sku();
        if (!model.isMostlyHere()) {
            return Outcome.NOT_CONCERNED;
        }
        if (sku == null) {
            return Outcome.UNKNOWN;
        }
        Long limit = sku.maxModelSize();
        if (limit == null) {
            return Outcome.CLEAR;
        }
        double share = (double) model.size() / limit;
        if (share < model.threshold(TableGuardrail.SHARE)) {
            return model.mayReadMore() ? Outcome.UNKNOWN : Outcome.CLEAR;
        }
        String evidence = "The model's tables hold " + (model.mayReadMore() ? "at least " : "")
                + Figures.size(model.size()) + ", " + Figures.share(share) + " of the " + Figures.size(limit) + " that "
                + sku.name() + " allows.";
        return new Proposal(share > 1 ? Severity.CRITICAL : Severity.HIGH, evidence)
                .caution(TableGuardrail.CONSEQUENCE)
                .action(
                        "Give the model smaller tables, with only the rows and columns that it needs, or move it to a larger capacity.");
    }
}
