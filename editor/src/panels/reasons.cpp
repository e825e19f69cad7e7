#include "panels/reasons.hpp"

#include "document/strings.hpp"
#include "panels/finding_lists.hpp"

namespace ploy::editor {

void add_reasons(RowList& list, Session& session, std::span<const explain::Reason> reasons) {
    for (const explain::Reason& reason : reasons.first(std::min(reasons.size(), most_rows))) {
        QTreeWidgetItem* row = list.add_row(Icon::branch, {qt(reason.message)}, [&session, path = reason.path] {
            if (path != Path()) session.reveal(path);
        });
        row->setData(0, RowList::depth_role, static_cast<int>(std::min<std::size_t>(reason.depth, 8)));
    }
}

QString step_names(const Domain& domain, const Plan& plan) {
    QStringList names;
    for (const Step& step : plan.steps) names.append(qt(domain[step.action].name));
    return names.join(" → ");
}

}  // namespace ploy::editor
