#pragma once

#include <memory>

#include "document/editor_document.hpp"
#include "document/items.hpp"
#include "ploy/model/registry.hpp"
#include "session/latest_job.hpp"

namespace ploy::body {
class Library;
}

namespace ploy::editor {

class LiveAnalysis;
struct Analysis;
struct AgentSnapshot;
struct AnalysisRequest;
struct StepFocus;

/// What every view shares: the document, the user's request, and the latest answer. Views talk to
/// each other only through here.
class Session : public QObject {
    Q_OBJECT

public:
    Session();
    ~Session() override;

    [[nodiscard]] EditorDocument& document() { return document_; }
    /// The built-in components, and those of the game's manifest.
    [[nodiscard]] const Registry& registry() const;
    [[nodiscard]] const std::shared_ptr<const body::Library>& library() const { return library_; }
    /// An empty path leaves only the built-in components, as does a failure.
    Result<> use_manifest(const QString& path);

    [[nodiscard]] const AnalysisRequest& request() const { return *request_; }
    /// Changes the request, and starts on the answer.
    void ask(const std::function<void(AnalysisRequest&)>& change);
    /// The agent that the request is about. Null in a file with none.
    [[nodiscard]] const model::Agent* agent() const;
    /// Makes this the current agent. If the selection is inside another agent, it moves to this one, so that commands
    /// do not act on an agent that is not shown.
    void choose_agent(const std::string& name);
    /// The scene that the arena shows. Empty for none.
    [[nodiscard]] const Path& scene() const { return scene_; }
    /// Plans about the file are then among its things.
    void set_scene(Path scene);
    /// Where a new item of this kind belongs: by the selection, or else in the agent or the scene that is shown.
    [[nodiscard]] Path place_for(ItemKind kind) const;
    /// An item's name after the latest edit, so that a choice can follow a rename.
    [[nodiscard]] std::string renamed(ItemKind kind, const std::string& name) const;
    /// Sets a fact for the request's start, or with no value leaves it as the file has it.
    void suppose(const std::string& fact, const std::optional<model::Literal>& value);

    /// The latest findings about the file, which may be about an earlier version of the document.
    [[nodiscard]] const Analysis& analysis() const { return *analysis_; }
    [[nodiscard]] bool is_analysis_current() const;

    /// Makes Plan, Why and Search answer about one agent in a fight or a recording. Cheap enough for every frame.
    void show_snapshot(AgentSnapshot snapshot);
    /// They answer about the file again.
    void clear_snapshot();
    /// The newest one shown, or null.
    [[nodiscard]] const AgentSnapshot* snapshot() const;
    /// The latest findings about the snapshot, or else about the file. Never null.
    [[nodiscard]] const std::shared_ptr<const Analysis>& answer() const;
    /// Changes facts in whatever the answer is about: in a running fight for real, and elsewhere as a what-if.
    void try_facts(const std::vector<model::Assignment>& set);

    /// Null while nobody steps through a plan.
    [[nodiscard]] const StepFocus* step() const { return step_.get(); }
    void show_step(std::shared_ptr<const StepFocus> step);

    /// For work in the background: the session is busy for as long as a copy of this lives.
    [[nodiscard]] std::shared_ptr<const void> busy_token() const { return busy_; }
    [[nodiscard]] bool is_busy() const;

    /// Plans about the file are then among the things of this scene, from a spawn there, or among none.
    void plan_in(std::optional<std::size_t> scene);
    /// Asks why the plan does not use the thing of this name.
    void ask_why_not(const std::string& thing);

    /// Selects the item that holds `path`, and puts the cursor in its field.
    void reveal(const Path& path);
    /// Adds an item, and puts the cursor in its name.
    void add_and_name(ItemKind kind, const Path& near);

Q_SIGNALS:
    void analysed();
    /// `answer` has changed.
    void answered();
    void request_changed();
    /// The snapshot is now of another agent, or there is none any more.
    void snapshot_agent_changed();
    /// Asks the fight that gave a `changeable` snapshot to set these facts on the named agent, and to show it again.
    void change_requested(const std::string& agent, const std::vector<ploy::model::Assignment>& set);
    void step_changed();
    /// Someone wants to see the search behind the answer.
    void search_requested();
    /// Someone wants to see the answer to "why not".
    void why_requested();
    /// The user has clicked the thing of this name.
    void thing_picked(const std::string& thing);
    void registry_changed();
    void revealed(const ploy::Path& path);
    void delete_requested(const std::vector<ploy::Path>& items);
    void open_requested(const QString& file);
    /// A short message to show beside the menu bar.
    void status_message(const QString& message);

private:
    void start_analysis();
    void follow_selection();
    void plan_from(const Path& spawn);
    void follow_edit();
    [[nodiscard]] const Value& breakpoints() const;

    EditorDocument document_;
    std::shared_ptr<const body::Library> library_;
    std::unique_ptr<AnalysisRequest> request_;
    Path scene_;
    /// The behaviour before and after its latest change, and the agent that was shown before it.
    std::shared_ptr<const model::Document> earlier_ = document_.shared_model();
    std::shared_ptr<const model::Document> latest_ = earlier_;
    std::string earlier_agent_;
    /// Those that the latest analysis was begun with.
    Value analysed_breakpoints_;
    std::shared_ptr<const Analysis> analysis_;
    std::shared_ptr<const StepFocus> step_;
    std::shared_ptr<const void> busy_ = std::make_shared<const bool>();
    std::unique_ptr<LiveAnalysis> live_analysis_;
    LatestJob job_;
};

}  // namespace ploy::editor
