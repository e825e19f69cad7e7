using System;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;

namespace Ploy.Tests
{
    internal sealed class SteeringTests : WithContext
    {
        private static void AssertNear(Vector3 expected, Vector3 actual) =>
            Assert.True(Vector3.Distance(expected, actual) < 0.05f, $"{actual} is near {expected}");

        public void AMoverFollowsAPathRoundARockWithNoGarbage()
        {
            var mover = new Mover(Context, Axes.XZ) { Position = new Vector3(0, 2, 0), DeltaTime = 0.02f };
            Obstacle[] rocks = { Obstacle.Rock(new Vector3(4, 0, 0.2f), 1) };
            Vector3[] path = { Vector3.Zero, new Vector3(8, 0, 0), new Vector3(8, 0, 5) };
            float nearest = float.MaxValue;
            Assert.NoGarbage(() =>
                {
                    for (int done = 0; done < 300; ++done)
                    {
                        Steering course = mover.Priority(mover.AvoidObstacles(rocks), mover.FollowPath(path));
                        mover.Move(course + mover.LookWhereGoing(), rocks);
                        nearest = Math.Min(nearest, Vector3.Distance(mover.Position, new Vector3(4, 2, 0.2f)));
                    }
                });
            AssertNear(new Vector3(8, 2, 5), mover.Position);
            Assert.True(nearest > 1.49f && mover.Forward.Z > 0.9f, "it kept clear, and faces its way");
            Assert.Throws<PloyException>(() => mover.Seek(new Vector3(float.NaN)), "`target`");
        }

        public void BehavioursPullTheRightWay()
        {
            var mover = new Mover(Context, Axes.XY);
            var near = new Body { Position = new Vector3(0, 1, 0), Radius = 0.5f };
            var far = new Body { Position = new Vector3(0, 9, 0), Forward = Vector3.UnitY };
            Steering[] towards =
                {
                    mover.Seek(far.Position),
                    mover.Arrive(far.Position),
                    mover.Pursue(far),
                    mover.MatchVelocity(far.Position),
                    mover.Weave(far.Position),
                    mover.KeepDistance(far, 1, 2),
                    mover.Orbit(far, 2),
                    mover.FollowLeader(far),
                    mover.OffsetPursuit(far, Vector3.UnitX),
                    mover.Interpose(near, far),
                    mover.Contain(far.Position, Vector3.One),
                    mover.Blend(mover.Seek(far.Position), 2, mover.Flee(far.Position), 1),
                };
            Steering[] away = { mover.Flee(far.Position), mover.Evade(far), mover.Separation(new[] { near }),
                mover.Hide(far, new Obstacle[0]) };
            Assert.Items("", towards.Select((one, index) => one.Linear.Y > 0 ? -1 : index).Where(index => index >= 0));
            Assert.True(away.All(one => one.Linear.Y < 0), "all four run away");
            Assert.True(mover.Face(far.Position).Angular.Z > 0, "it turns left");
            Assert.Equal(Vector3.Zero, mover.Separation(new[] { near }, own: 0).Linear);
            Func<ulong, Vector3> wander = seed =>
                new Mover(Context, Axes.XY, seed) { Velocity = Vector3.UnitX }.Wander().Linear;
            Assert.True(wander(1) != wander(2) && wander(1) == wander(1), "the seed decides");
        }

        public void AFlockMovesAlikeOnAnyThreadsEvenIfTheyFail()
        {
            var random = new Random(1);
            Vector3[] start = Enumerable.Range(0, 3000)
                                  .Select(index => new Vector3(random.Next(99), random.Next(99), random.Next(99)))
                                  .ToArray();
            Func<Vector3[]> fly = () =>
            {
                using (var flock = new Flock(Context, Axes.YUp))
                {
                    var positions = new Vector3[start.Length];
                    flock.AddRange(start, positions);
                    for (int done = 0; done < 3; ++done) flock.Step(0.1f);
                    flock.GetPositions(positions);
                    return positions;
                }
            };
            Vector3[] alone = fly();
            Assert.True(!alone.SequenceEqual(start), "they moved");
            Context.ParallelFor = (count, job) => Parallel.For(0, count, job);
            Assert.True(fly().SequenceEqual(alone), "threads change nothing");
            Context.CallbackFailed += error => Log.Add(error.Message);
            Context.ParallelFor = (count, job) => throw new Exception("no threads");
            Assert.True(fly().SequenceEqual(alone) && Log.Contains("no threads"), "the jobs were still done");
        }

        public void BulkCallsCheckTheirArraysAndMakeNoGarbage()
        {
            var flock = new Flock(Context, Axes.XZ);
            var snake = new Chain(Context, Axes.XZ, 4);
            var tail = new Tail(Context, Axes.XZ, 2);
            var crowd = new CrowdSolver(Context, Axes.XZ);
            CrowdAgent[] walkers =
                { new CrowdAgent { PreferredVelocity = Vector3.UnitZ * 5, Radius = 1, MaxSpeed = 2 } };
            Vector3[] one = new Vector3[1], five = new Vector3[5], push = { Vector3.UnitZ };
            flock.Add(Vector3.Zero, Vector3.Zero);
            FlockRules slow = flock.Rules;
            slow.MaxSpeed = 2;
            flock.Rules = slow;
            ChainSettings rod = snake.Settings;
            rod.TightLength = rod.LooseLength = 1;
            snake.Settings = rod;
            snake.Place(Vector3.Zero, Vector3.UnitZ);
            Assert.NoGarbage(() =>
                {
                    for (int done = 0; done < 30; ++done)
                    {
                        flock.SetSteering(push);
                        flock.Step(0.1f);
                        flock.GetPositions(one);
                        snake.Update(one[0], Vector3.UnitZ, 0.1f);
                        tail.Update(one[0], Vector3.UnitZ, 0.1f);
                        crowd.GetSafeVelocities(walkers, 0.1f, five);
                    }
                });
            AssertNear(Vector3.UnitZ * 2, five[0]);
            Assert.Equal(2, tail.GetPositions(five));
            Assert.Equal(5, snake.GetJoints(five));
            AssertNear(one[0] - Vector3.UnitZ * 4, five[4]);
            flock.GetVelocities(one);
            AssertNear(Vector3.UnitZ * 2, one[0]);

            flock.Add(Vector3.One, Vector3.Zero);
            Assert.Throws<ArgumentException>(() => flock.GetPositions(one), "length is 1, not 2");
            Assert.Throws<ArgumentException>(() => flock.AddRange(five, one));
            Assert.Throws<ArgumentException>(() => crowd.GetSafeVelocities(walkers, 0.1f, new Vector3[0]));
            Assert.Throws<ArgumentOutOfRangeException>(() => flock.GetPositions(five, first: -1));
            Assert.Throws<PloyException>(() => flock.GetPositions(five, count: 5), "past the end");
        }
    }
}
