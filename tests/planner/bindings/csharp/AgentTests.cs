using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;

namespace Ploy.Tests
{
    internal sealed class AgentTests : WithContext
    {
        public void FactsAreTypedAndNamesAreUtf8()
        {
            Agent agent = Load(@"{'ploy': 1, 'facts': [{'name': 'clé', 'type': 'bool'},
                {'name': 'n', 'type': 'int', 'max': 3}, {'name': '门', 'type': 'enum', 'values': ['关', '开']},
                {'name': 'half', 'type': 'float', 'formula': 'n / 2'}]}")
                              .CreateAgent();
            var door = new Fact<string>("门");
            agent.Set(new Fact<bool>("clé"), true);
            agent.Set(new Fact<int>("n"), 3);
            agent.Set(door, "开");
            Assert.Equal("True 3 开", $"{agent.GetBool("clé")} {agent.GetInt("n")} {agent.Get(door)}");
            Assert.Equal(1.5f, agent.GetFloat("half"));
            Assert.Equal(Result.UnknownName,
                Assert.Throws<PloyException>(() => agent.SetBool("Clé", true), "mean `clé`").Code);
            Assert.Equal(Result.Invalid, Assert.Throws<PloyException>(() => agent.SetInt("n", 4), "`n`").Code);
            Assert.Throws<PloyException>(() => agent.GetInt("half"), "not an int");
            Assert.Throws<ArgumentNullException>(() => agent.Get(default(Fact<bool>)));
            Assert.Throws<ArgumentException>(() => agent.GetBool("clé\0"));
            Assert.True(agent.GetFactInfo("n").Writable && !agent.GetFactInfo("half").Writable, "only n is writable");
            agent.GetFacts(Log);
            Assert.Items("clé, n, 门, half", Log);
        }

        public void FilesLoadFromAnyPathAndFromMemory()
        {
            string path = Path.Combine(Path.GetTempPath(), $"clé门{Guid.NewGuid()}.ploy.json");
            File.WriteAllText(path, Worker, Encoding.Unicode);
            try
            {
                Assert.Equal("toil", Context.LoadFile(path).CreateBlueprint().CreateAgent().FindPlan().Goal);
            }
            finally
            {
                File.Delete(path);
            }
            Assert.Equal(Result.Data, Assert.Throws<PloyException>(() => Context.LoadFile(path), "clé门").Code);
            Assert.Throws<PloyException>(() => Load("{'ploy': 1,\n'fact': []}"), "test.ploy.json:2:1:");
            PloyFile file = Context.Load(Json("{'ploy': 1, 'include': ['w.json']}"), new Source("w.json", Worker));
            Assert.Items("work", file.CreateBlueprint().CreateAgent().FindPlan().Steps);
        }

        public void ALostArmRaisesEventsAndHasAnExplanation()
        {
            Agent agent = LoadSentry().CreateAgent();
            agent.SetBool("on_post", true);
            Tick(agent, 2);
            var steps = new List<string>();
            AgentEvent kept = default(AgentEvent);
            agent.PartChanged += happened => Log.Add($"{happened.Slot} {happened.State}");
            agent.ActionEnded += happened => Log.Add($"{happened.Kind} {happened.Action} {happened.Cause}");
            agent.PlanChanged += happened => (kept = happened).GetSteps(steps);
            agent.Damage("left_arm", 25);
            Tick(agent);
            Assert.Items("left_arm broken, Cancel left_arm.load PartDisabled, Finish right_arm.fire None", Log);
            Assert.Items("right_arm.fire", steps);
            AgentEvent old = kept;
            Assert.True(old.ToString().Contains("`right_arm.fire`"), "the event is described");
            Tick(agent);
            Assert.Equal("Plan guard", old.ToString());
            Assert.Throws<InvalidOperationException>(() => old.GetSteps(steps));

            agent.FitPart("right_arm", null);
            Assert.Equal(null, agent.GetSlotInfo("right_arm").Part);
            Assert.Equal(PlanStatus.NoPlan, agent.FindPlan().Status);
            Assert.Items("left_arm",
                agent.Explain().Lines.Where(line => line.Kind == LineKind.Blocker).Select(line => line.Fact));
            agent.Repair("left_arm", 5);
            Assert.Equal(5, agent.GetSlotInfo("left_arm").Health);
            Assert.Equal(LineKind.Answer, agent.WhyNot("take_post").Lines[0].Kind);
        }

        public void SavesClonesAndReloadsGoOnInMidAction()
        {
            PloyFile file = Context.Load(Json(Worker));
            Blueprint blueprint = file.CreateBlueprint();
            blueprint.On("work", action =>
                {
                    action.SetState(7, action.GetState(7) + 1);
                    Log.Add($"{action.Agent.UserData}{action.GetState(7)}");
                    return Progress.Underway;
                });
            Agent original = blueprint.CreateAgent("a"), restored = blueprint.CreateAgent("b");
            Tick(original, 2);
            byte[] saved = original.Save();
            Assert.Equal(0, restored.Restore(saved).Length);
            Agent clone = original.Clone();
            clone.UserData = "c";
            Assert.Equal(original.StateHash, restored.StateHash);
            Assert.Throws<PloyException>(() => restored.Restore(saved.Take(saved.Length - 1).ToArray()));
            Assert.Throws<PloyException>(() => file.Reload(Json("{")), "test.ploy.json:1:");
            file.Reload(Json(Worker.Replace("99", "50")));
            foreach (Agent agent in new[] { original, restored, clone }) Tick(agent);
            Assert.Items("a1, a2, a3, b3, c3", Log);
            Assert.Equal(50, clone.GetFactInfo("jobs").Max);
        }

        public void ScheduledAgentsClaimDifferentThings()
        {
            Blueprint blueprint = Load(@"{'ploy': 1, 'goals': [{'name': 'g', 'perform': ['chop']}],
                'actions': [{'name': 'chop', 'duration': 9, 'claim': true,
                    'target': {'kind': 'tree', 'tag': 'oak', 'far': 4}}]}");
            var scheduler = new Scheduler(Context);
            Agent[] agents = { blueprint.CreateAgent(), blueprint.CreateAgent() };
            foreach (Agent agent in agents)
            {
                agent.ResolveTarget = request => request.Keep
                    ? request.Last
                    : Target.At(new Vector3(0, 0, agent.GetNumberParameter(Role.Target, request.Action, "far", 0)),
                          request.IsTaken(0) ? 1u : 0u);
                agent.Position = new Vector3(3, 0, 0);
                scheduler.Add(agent);
                scheduler.Add(agent);
            }
            for (int done = 0; done < 3; ++done) scheduler.Tick(0.1);
            Assert.Items("chop 0, chop 1",
                agents.Select(agent => $"{agent.CurrentAction} {agent.GetTarget("tree").Thing}"));
            Assert.Equal(5, agents[0].FindPlan().Steps[0].Travel);
            Assert.Equal("oak", agents[0].GetTextParameter(Role.Target, "chop", "tag"));
            using (var other = new PloyContext())
            {
                Assert.Throws<ArgumentException>(() => new Scheduler(other).Add(agents[0]));
            }
        }

        public void ASchedulerRefusesWhatHasBeenDisposedOf()
        {
            Agent live = Load(Worker).CreateAgent(), gone = live.Clone();
            var scheduler = new Scheduler(Context);
            gone.Dispose();
            Assert.Throws<ObjectDisposedException>(() => scheduler.Add(gone), "Agent");
            scheduler.Dispose();
            Assert.Throws<ObjectDisposedException>(() => scheduler.Add(live), "Scheduler");
        }

        public void TheGameCanControlAnAgent()
        {
            Agent agent = Load(Worker).CreateAgent();
            agent.Controller = ControllerKind.Game;
            agent.Control = own => Log.Add($"{own.CancelAction() || own.StartAction("work")} {own.CurrentAction}");
            Tick(agent, 2);
            Assert.Items("True work, True ", Log);
            agent.Controller = ControllerKind.Player;
            agent.Request("work");
            Tick(agent);
            Assert.Equal("work", agent.CurrentAction);
            agent.RequestCancel();
            Tick(agent);
            Assert.Equal(null, agent.CurrentAction);
        }

        public void ARecordingReachesItsStreamAndAFailedWriteIsThrown()
        {
            var stream = new MemoryStream();
            Agent agent = Load(Worker).CreateAgent();
            var recorder = new Recorder(Context, stream);
            recorder.Add(agent, "red");
            Tick(agent);
            recorder.Note(agent, "salue l'été");
            recorder.EndTick(0.1);
            Assert.True(Encoding.UTF8.GetString(stream.ToArray()).Contains("salue l'été"), "the note is recorded");
            stream.Dispose();
            Assert.Throws<ObjectDisposedException>(recorder.Dispose, "Stream");
            Assert.True(recorder.IsDisposed, "the recorder is gone all the same");
        }

        public void ASteadyTickMakesNoGarbage()
        {
            Blueprint blueprint = Load(@"{'ploy': 1,
                'facts': [{'name': 'mood', 'type': 'enum', 'values': ['calm', 'cross']}],
                'actions': [{'name': 'hop', 'do': {'strategy': 'hop', 'time': 0.2}, 'target': {'kind': 'spot'}}],
                'goals': [{'name': 'g', 'perform': ['hop']}]}");
            int stops = 0, events = 0;
            blueprint.On("hop",
                action => action.Elapsed < action.GetNumberParameter("time", 0) ? Progress.Running : Progress.Done,
                action => action.SetState(0, 1), (action, ending) => ++stops);
            var mood = new Fact<string>("mood");
            var scheduler = new Scheduler(Context);
            var recorder = new Recorder(Context, Stream.Null);
            Agent alone = blueprint.CreateAgent(), scheduled = blueprint.CreateAgent();
            scheduler.Add(scheduled);
            recorder.Add(alone, "alone");
            scheduled.ResolveTarget = request => Target.At(Vector3.One);
            scheduled.EventRaised += happened => ++events;
            alone.PlanChanged += happened => happened.GetSteps(Log);
            Assert.NoGarbage(() =>
                {
                    for (int done = 0; done < 60; ++done)
                    {
                        alone.Set(mood, alone.Get(mood) == "calm" ? "cross" : "calm");
                        alone.Position = scheduled.Position;
                        alone.Tick(0.1);
                        alone.GetSteps(Log);
                        scheduler.Tick(0.1);
                        recorder.EndTick(0.1);
                    }
                });
            Assert.Equal(80, stops);
            Assert.True(events >= 80, "events were raised");
        }
    }
}
