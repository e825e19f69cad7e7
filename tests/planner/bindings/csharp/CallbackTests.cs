using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Ploy.Tests
{
    internal sealed class CallbackTests : WithContext
    {
        public void AnExceptionFailsItsActionAndIsThrownAfterTheWholeTick()
        {
            Blueprint blueprint = Load(Worker);
            blueprint.On("work", action =>
                {
                    if (action.Agent.UserData != null) Stumble();
                    Log.Add("ran " + action.Agent.GetInt("jobs"));
                    return Progress.Running;
                });
            var scheduler = new Scheduler(Context);
            Agent thrower = blueprint.CreateAgent("throws");
            thrower.ActionEnded += happened => Log.Add(happened.Cause.ToString());
            scheduler.Add(thrower);
            scheduler.Add(blueprint.CreateAgent());
            Exception error = Assert.Throws<DivideByZeroException>(() => scheduler.Tick(0.1), "oops");
            Assert.True(error.StackTrace.Contains(nameof(Stumble)), "the trace reaches the strategy");
            scheduler.Tick(0.1);
            Assert.Items("ran 0, StrategyFailed, ran 0", Log);
        }

        public void ExceptionsFromEveryKindOfCallbackCanGoToAHandler()
        {
            Agent agent =
                Load("{'ploy': 1, 'actions': [{'name': 'a'}, {'name': 'b', 'target': {'kind': 't'}}]}").CreateAgent();
            agent.On("a", start: action => throw new Exception("start"),
                stop: (action, ending) => throw new Exception("stop"));
            agent.ResolveTarget = request =>
            {
                throw new Exception("resolve");
            };
            agent.Controller = ControllerKind.Game;
            agent.Control = own => throw new Exception("control " + own.StartAction("a"));
            agent.ActionStarted += happened => throw new Exception("event");
            Assert.Equal(5, Assert.Throws<AggregateException>(() => Tick(agent)).InnerExceptions.Count);
            Context.CallbackFailed += error => Log.Add(error.Message);
            Tick(agent);
            Assert.Items("resolve, start, control True, stop, event", Log);
        }

        public void AStrategyLocksItselfAndFailsWithACause()
        {
            Agent agent = Load(Worker).CreateAgent();
            agent.On("work", action =>
                {
                    action.Lock();
                    return action.Elapsed > 0.15 ? action.Fail(Cause.NoProgress) : Progress.Running;
                });
            agent.ActionEnded += happened => Log.Add(happened.Cause.ToString());
            Tick(agent);
            agent.Controller = ControllerKind.Player;
            agent.RequestCancel();
            Tick(agent, 2);
            Assert.Items("NoProgress", Log);
        }

        public void ABindingHoldsUpAReloadUntilItIsOffAndTheRefusalIsAnEvent()
        {
            PloyFile file = Context.Load(Json(Worker));
            Agent agent = file.CreateBlueprint().CreateAgent();
            agent.On("work", action => Progress.Running);
            Source renamed = Json("{'ploy': 1, 'actions': [{'name': 'labour'}]}");
            Assert.Throws<PloyException>(() => file.Reload(renamed), "bound the action `work`");
            agent.Off("work");
            file.Reload(renamed);
            agent.EventRaised += happened => Log.Add(happened.Kind.ToString());
            Tick(agent);
            Assert.Items("Rebuilt, Refused", Log);
        }

        public void AStrategyMayDisposeOfItsAgent()
        {
            Agent agent = Load(Worker).CreateAgent();
            ActionContext kept = default(ActionContext);
            agent.On("work", action =>
                {
                    kept = action;
                    Assert.Throws<PloyException>(() => Tick(agent), "own tick");
                    agent.Dispose();
                    agent.Dispose();
                    return Progress.Running;
                },
                stop: (action, ending) => Log.Add($"{ending} {action.Agent.GetInt("jobs")}"));
            agent.EventRaised += happened => Log.Add("event");
            Tick(agent);
            Assert.Items("Cancelled 0", Log);
            Assert.Throws<ObjectDisposedException>(() => Tick(agent));
            Assert.Throws<InvalidOperationException>(() => kept.GetState(0));
        }

        public void AStrategyMayDisposeOfTheContext()
        {
            Blueprint blueprint = Load(Worker);
            blueprint.On("work", action =>
                {
                    Context.Dispose();
                    return Progress.Running;
                },
                stop: (action, ending) => Log.Add("stop"));
            var scheduler = new Scheduler(Context);
            Agent[] agents = { blueprint.CreateAgent(), blueprint.CreateAgent() };
            Array.ForEach(agents, scheduler.Add);
            scheduler.Tick(0.1);
            Assert.Items("stop, stop", Log);
            Assert.True(Context.IsDisposed && agents[1].IsDisposed, "all is disposed of");
            Assert.Throws<ObjectDisposedException>(() => agents[0].GetInt("jobs"));
            Assert.Throws<ObjectDisposedException>(() => blueprint.CreateAgent());
            agents[0].Dispose();
        }

        public void AHandlerMayHaltAnAgentWhoseEventsAreStillToCome()
        {
            Blueprint blueprint = Load(Worker);
            var scheduler = new Scheduler(Context);
            Agent first = blueprint.CreateAgent(), second = blueprint.CreateAgent();
            scheduler.Add(first);
            scheduler.Add(second);
            first.ActionStarted += happened => second.Halt();
            second.EventRaised += happened => Log.Add(happened.Kind.ToString());
            scheduler.Tick(0.1);
            Assert.Throws<PloyException>(() => scheduler.Tick(double.NaN), "time step");
            Assert.Items("Plan, Start, Cancel", Log);
        }

        public void CallbacksSurviveCollectionsAndDisposedAgentsAreCollected()
        {
            WeakReference[] disposed = null;
            var scheduler = new Scheduler(Context);
            // The collector takes any stale word on a living thread's stack for a reference.
            var maker = new Thread(() => disposed = Populate(scheduler));
            maker.Start();
            maker.Join();
            GC.Collect();
            scheduler.Tick(0.1);
            Assert.Equal(50, Log.Count);
            GC.Collect();
            Assert.True(disposed.Count(agent => agent.IsAlive) < 5, "disposed agents are let go of");
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static void Stumble() => throw new DivideByZeroException("oops");

        [MethodImpl(MethodImplOptions.NoInlining)]
        private WeakReference[] Populate(Scheduler scheduler)
        {
            Blueprint blueprint = Load(Worker);
            Agent[] agents = Enumerable.Range(0, 100).Select(index => blueprint.CreateAgent()).ToArray();
            foreach (Agent agent in agents)
            {
                agent.On("work", start: action => Log.Add(agent.CurrentAction));
                scheduler.Add(agent);
            }
            foreach (Agent agent in agents.Take(50)) agent.Dispose();
            return agents.Take(50).Select(agent => new WeakReference(agent)).ToArray();
        }
    }
}
