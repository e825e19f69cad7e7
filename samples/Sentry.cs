// The C# wrapper at work, with no engine: a sentry loses an arm and fires with the other, then loses that too and says
// why it is stuck. Run it from the project's root.
using System;
using System.Numerics;
using Ploy;

internal static class Sentry
{
    private static readonly Fact<bool> IntruderAlive = new Fact<bool>("intruder_alive");

    private static int Main()
    {
        using (var ploy = new PloyContext())
        {
            var post = new Vector3(6, 0, 0);
            var legs = new Mover(ploy, Axes.XZ);
            int intruderHealth = 3;

            Blueprint blueprint = ploy.LoadFile("samples/sentry.ploy.json").CreateBlueprint("sentry");
            blueprint.On("take_post", action =>
                {
                    legs.DeltaTime = action.DeltaTime;
                    legs.Move(legs.Arrive(post) + legs.LookWhereGoing());
                    return Vector3.Distance(legs.Position, post) < 0.1f ? Progress.Done : Progress.Underway;
                });
            Func<ActionContext, Progress> fire = action =>
            {
                if (action.Elapsed < 0.25f) return Progress.Running;
                --intruderHealth;
                return Progress.Done;
            };
            blueprint.On("left_arm.fire", fire);
            blueprint.On("right_arm.fire", fire);

            Agent sentry = blueprint.CreateAgent();
            int tick = 0;
            sentry.EventRaised += happened => Console.WriteLine($"{tick}\t{happened}");
            for (; tick < 900 && intruderHealth > 0; ++tick)
            {
                if (tick == 180) sentry.Damage("left_arm", 25);
                sentry.Set(IntruderAlive, intruderHealth > 0);
                sentry.Tick(1.0 / 60);
            }
            Console.WriteLine(intruderHealth > 0 ? "The intruder got away." : "The intruder is down.");

            Console.WriteLine("Another comes, and shoots the pistol away:");
            sentry.Set(IntruderAlive, true);
            sentry.Damage("right_arm", 15);
            Console.Write(sentry.Explain());
            return intruderHealth > 0 ? 1 : 0;
        }
    }
}
