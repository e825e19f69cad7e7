using System.Numerics;

namespace Ploy.Tests
{
    internal sealed class TeamTests : WithContext
    {
        private const string Watchmen = @"{'ploy': 1,
            'facts': [{'name': 'way', 'type': 'float', 'min': 0, 'initial': 9, 'source': 'game'},
                {'name': 'alert', 'type': 'bool', 'sense': {'kind': 'confidence', 'tag': 'thief', 'noticed': true}}],
            'actions': [{'name': 'run', 'uses': ['legs'], 'cost': 'way', 'duration': 9},
                {'name': 'shout', 'uses': ['voice'], 'duration': 9}],
            'goals': [{'name': 'chase', 'priority': 2, 'max_agents': 1, 'perform': ['run']},
                {'name': 'warn', 'when': ['alert'], 'perform': ['shout']}],
            'agents': [{'name': 'watchman', 'perception': {}}]}";

        private readonly Agent ann, bob;
        private readonly Scheduler scheduler;

        public TeamTests()
        {
            Blueprint blueprint = Load(Watchmen);
            scheduler = new Scheduler(Context);
            scheduler.Add(ann = blueprint.CreateAgent());
            scheduler.Add(bob = blueprint.CreateAgent());
        }

        public void AJobGoesToTheCheapestOfEachTeam()
        {
            bob.SetFloat("way", 4);
            scheduler.Tick(0.1);
            Assert.Equal("|chase 4", $"{ann.CurrentGoal}|{bob.CurrentGoal} {bob.GetBid("chase")}");
            ann.Team = 7;
            for (int tick = 0; tick < 3; ++tick) scheduler.Tick(0.1);
            Assert.Equal("chase 7", $"{ann.CurrentGoal} {ann.Team}");
        }

        public void OneThatSeesAThiefShoutsAsItRunsWithoutGarbage()
        {
            Assert.NoGarbage(() =>
                {
                    ann.Stimulate(Vector3.One, 7, "thief", side: Side.Enemy, sudden: true);
                    scheduler.Tick(0.1);
                    ann.GetRunning(ann.RunningCount - 1);
                    ann.GetMemory(0);
                });
            Assert.Equal("run shout", $"{ann.GetRunning(0).Action} {ann.GetRunning(1).Action}");
            ann.Tell(bob);
            scheduler.Tick(0.1);
            Recollection told = bob.GetMemory(0);
            Assert.Equal("7 Told True True", $"{told.Thing} {told.How} {told.Noticed} {bob.MemoryHasTag(0, "thief")}");
            bob.ForgetAll();
            Assert.Equal(0, bob.MemoryCount);
        }

        public void WallsMuffleANoise()
        {
            ann.Position = new Vector3(-6, 0, 0);
            bob.Position = new Vector3(6, 0, 0);
            Context.SetWalls((noise, ear) => ear.X > 0 ? 1 : 0);
            scheduler.MakeNoise(Vector3.Zero, 10, "stone");
            scheduler.Tick(0.1);
            Assert.Equal("1 0", $"{ann.MemoryCount} {bob.MemoryCount}");
        }
    }
}
