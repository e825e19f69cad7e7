#include "names.hpp"

#include "arguments.hpp"

namespace ploy::capi {

ploy_name Names::intern(std::string_view text) {
    if (const auto found = names_.find(text); found != names_.end()) return found->second;
    const ploy_name name{handles_.plain_id(Kind::name, texts_.size())};
    names_.emplace(texts_.emplace_back(text), name);
    return name;
}

std::size_t Names::index_of(ploy_name name, const char* argument) const {
    const std::size_t index = handles_.checked_index(name.id, Kind::name, argument);
    if (index >= texts_.size() || name.id != handles_.plain_id(Kind::name, index)) {
        refuse_argument(PLOY_ERROR_WRONG_HANDLE, argument, "did not come from `ploy_intern`");
    }
    return index;
}

const std::string& Names::text(ploy_name name, const char* argument) const { return texts_[index_of(name, argument)]; }

Meaning Names::meaning(const Glossary& glossary, ploy_name name, const char* argument) const {
    const std::size_t index = index_of(name, argument);
    return index < glossary.meanings.size() ? glossary.meanings[index] : Meaning();
}

std::shared_ptr<const Glossary> Names::glossary(const Domain& domain) {
    for (const auto& known : glossaries_) {
        if (auto held = known.lock(); held && held->domain == domain) return held;
    }
    std::erase_if(glossaries_, [](const auto& known) { return known.expired(); });
    auto made = std::make_shared<const Glossary>(make_glossary(domain));
    glossaries_.push_back(made);
    return made;
}

Glossary Names::make_glossary(const Domain& domain) {
    Glossary made{domain};
    const auto enter = [&]<class Id>(auto items, Id Meaning::* member) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            const std::size_t place = Handles::index_of(intern(items[index].name).id);
            if (place >= made.meanings.size()) made.meanings.resize(place + 1);
            made.meanings[place].*member = Id(index);
        }
    };
    enter(domain.facts(), &Meaning::fact);
    enter(domain.actions(), &Meaning::action);
    enter(domain.goals(), &Meaning::goal);
    enter(domain.slots(), &Meaning::slot);

    for (const TargetInfo& target : domain.targets()) made.target_kinds.push_back(intern(target.component.kind));
    made.target_actions.resize(domain.targets().size());
    for (const ActionInfo& action : domain.actions()) {
        made.actions.push_back(intern(action.name));
        made.strategies.push_back(action.strategy ? intern(action.strategy->kind) : ploy_name{});
        if (action.target.valid() && made.target_actions[action.target.index()].id == 0) {
            made.target_actions[action.target.index()] = made.actions.back();
        }
    }
    return made;
}

}  // namespace ploy::capi
