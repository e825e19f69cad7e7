using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;

namespace Ploy.Tests
{
    internal sealed class ThingsTests : WithContext
    {
        private const string Mining = @"{'ploy': 1,
            'facts': [{'name': 'ore', 'type': 'int', 'min': 0, 'max': 1}],
            'goals': [{'name': 'stock up', 'conditions': ['ore == 1']}],
            'thing_types': [{'name': 'mine',
                'facts': [{'name': 'ore', 'type': 'int', 'min': 0, 'max': 9, 'initial': 1},
                    {'name': 'lit', 'type': 'bool'}, {'name': 'rock', 'type': 'enum', 'values': ['soft', 'hard']}],
                'actions': [{'name': 'dig', 'duration': 0.5, 'effects': ['self.ore -= 1', 'ore += 1']}]}]}";
        private const ulong Near = 0, Far = 9;

        private readonly PloyFile file;
        private readonly Things things;
        private readonly Agent miner;
        private readonly List<ulong> listed = new List<ulong>();

        public ThingsTests()
        {
            file = Context.Load(Json(Mining));
            things = file.CreateThings();
            things.Add(Near, "mine", new Vector3(3, 0, 0), "近");
            things.Add(Far, "mine", new Vector3(10, 0, 0));
            miner = file.CreateBlueprint().CreateAgent();
            miner.SetThings(things);
        }

        public void ThingsAreReadAndWrittenWithoutGarbage()
        {
            Assert.NoGarbage(() =>
                {
                    things.Move(Far, Vector3.One);
                    things.SetBool(Far, "lit", true);
                    things.SetEnum(Far, "rock", "hard");
                    things.SetNumber(Far, "ore", 4);
                    things.GetAll(listed, "mine");
                });
            Assert.Items("0, 9", listed);
            Assert.Equal("True hard 4",
                $"{things.GetBool(Far, "lit")} {things.GetEnum(Far, "rock")} {things.GetNumber(Far, "ore")}");
            Assert.Equal(Vector3.One, things.GetPosition(Far));
            Assert.Equal("近 mine#9 mine", $"{things.GetName(Near)} {things.GetName(Far)} {things.GetThingType(Far)}");
            Assert.Equal("mine", miner.GetThingTypeOfAction("mine.dig"));
            Assert.Equal(null, miner.GetThingTypeOfFact("ore"));
        }

        public void BadInputThrows()
        {
            things.Remove(Far);
            Assert.Equal(Result.StaleHandle, Assert.Throws<PloyException>(() => things.Remove(Far), "no thing 9").Code);
            Assert.Throws<PloyException>(() => things.Add(1, "mien", Vector3.Zero), "`mine`");
            Assert.Throws<PloyException>(() => things.Move(Near, new Vector3(float.NaN)), "finite");
            Assert.Equal(1, things.Count);
            things.Dispose();
            Assert.Throws<ObjectDisposedException>(() => things.Contains(Near));
            Assert.Throws<ObjectDisposedException>(() => miner.SetThings(things));
        }

        public void StrategiesEventsAndExplanationsKnowTheThing()
        {
            Assert.Equal(Far, miner.WhyNot(Far).Lines[0].Thing);
            miner.On("mine.dig", start: action => Log.Add($"at {action.Thing}"));
            miner.PlanChanged += happened => happened.GetStepThings(listed);
            miner.ActionStarted += happened => Log.Add($"{happened.Thing} {happened}");
            miner.Know(Near, false);
            Tick(miner);
            Assert.Items("9", listed);
            miner.KnowAll(true);
            Tick(miner);
            Assert.Items("at 9, 9 starts `mine#9.dig`, at 0, 0 starts `近.dig`", Log);
            miner.GetStepThings(listed);
            Assert.Items("0", listed);
            Assert.Equal(Near, miner.ActionThing);
            Assert.Equal(Things.None, miner.GoalThing);
        }

        public void AClaimNamesItsHolderAndDistancesRunOnThreads()
        {
            Context.ParallelFor = (count, job) => Parallel.For(0, count, job);
            things.SetDistances((start, end) => end.X == 3 ? double.PositiveInfinity : 12);
            var scheduler = new Scheduler(Context);
            Agent late = file.CreateBlueprint().CreateAgent();
            late.PlanChanged += happened => Log.Add($"{happened.Cause} {happened.Claimed} {happened.Holder}");
            miner.Thing = 77;
            scheduler.Add(miner);
            scheduler.Add(late);
            scheduler.SetThings(things);
            for (int tick = 0; tick < 3; ++tick) scheduler.Tick(0.1);
            Assert.Items("Claimed 9 77", Log);
        }

        public void ACloneKeepsTheDistancesAndAnExceptionFromThemIsThrownOnce()
        {
            things.SetDistances((start, end) => end.X == 3 ? 40 : 12);
            miner.SetThings(things.Clone());
            things.SetDistances((start, end) => throw new InvalidOperationException("no navmesh"));
            GC.Collect();
            Assert.Equal(Far, miner.FindPlan().Steps.Single().Thing);
            miner.SetThings(things);
            Assert.Throws<InvalidOperationException>(() => miner.FindPlan(), "no navmesh");
        }

        public void ThingsAreSavedReloadedAndRecorded()
        {
            var stream = new MemoryStream();
            using (var recorder = new Recorder(Context, stream))
            {
                recorder.SetThings(things);
                recorder.EndTick(0.1);
            }
            Assert.True(System.Text.Encoding.UTF8.GetString(stream.ToArray()).Contains("近"), "the things are recorded");
            byte[] saved = things.Save();
            ulong before = things.StateHash;
            Tick(miner, 10);
            Assert.Equal(0, things.GetNumber(Near, "ore"));
            Assert.Items("", things.Restore(saved));
            Assert.Equal(before, things.StateHash);
            file.Reload(Json(Mining.Replace("lit", "dark")));
            Assert.Items("the reload has dropped the fact `mine.lit`", things.Warnings);
        }
    }
}
