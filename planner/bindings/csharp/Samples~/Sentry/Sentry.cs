using Ploy;
using UnityEngine;

/// <summary>Put this on an object whose Ploy Agent has sentry.ploy.json as its Behaviour.</summary>
[RequireComponent(typeof(PloyAgent))]
public sealed class Sentry : MonoBehaviour
{
    private static readonly Fact<bool> IntruderAlive = new Fact<bool>("intruder_alive");

    public Vector3 Post = new Vector3(6, 0, 0);
    public int IntruderHealth = 3;

    private Agent agent;
    private Mover mover;

    private void Awake()
    {
        agent = GetComponent<PloyAgent>().Agent;
        mover = new Mover(agent.Context, Axes.XZ);
        agent.On("take_post", TakePost);
        agent.On("left_arm.fire", Fire);
        agent.On("right_arm.fire", Fire);
    }

    private void FixedUpdate() => agent.Set(IntruderAlive, IntruderHealth > 0);

    [ContextMenu("Shoot off the rifle")]
    public void ShootOffTheRifle() => agent.Damage("left_arm", 25);

    private Progress TakePost(ActionContext action)
    {
        mover.Position = transform.position;
        mover.DeltaTime = action.DeltaTime;
        mover.Move(mover.Arrive(Post));
        transform.position = mover.Position;
        return Vector3.Distance(mover.Position, Post) < 0.1f ? Progress.Done : Progress.Underway;
    }

    private Progress Fire(ActionContext action)
    {
        if (action.Elapsed < 0.25f) return Progress.Running;
        --IntruderHealth;
        return Progress.Done;
    }
}
