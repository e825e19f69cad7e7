using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;

namespace Ploy.Tests
{
    internal sealed class ComponentTests : IDisposable
    {
        private readonly TextAsset sentry =
            new TextAsset { name = "sentry.ploy", bytes = File.ReadAllBytes("samples/sentry.ploy.json") };

        /// <summary>The runtime goes first, as it may when a game quits.</summary>
        void IDisposable.Dispose()
        {
            foreach (MonoBehaviour script in Engine.Scripts.OrderBy(one => !(one is PloyRuntime)).ToArray())
            {
                UnityEngine.Object.Destroy(script);
            }
            Debug.Lines.Clear();
        }

        private static PloyAgent Spawn(TextAsset behaviour)
        {
            PloyAgent component = new GameObject("Guard").AddComponent<PloyAgent>();
            component.Behaviour = behaviour;
            return component;
        }

        public void TheSampleWinsWithItsOtherArm()
        {
            PloyAgent component = Spawn(sentry);
            var started = new List<string>();
            component.ActionStarted.AddListener(started.Add);
            Sentry script = component.gameObject.AddComponent<Sentry>();
            component.Agent.SetInt("left_arm.rounds", 1);
            Engine.Run(50);
            script.ShootOffTheRifle();
            Engine.Run(400);
            Assert.Items("take_post, right_arm.fire, right_arm.fire, right_arm.fire", started);
            Assert.Equal(0, script.IntruderHealth);
            Assert.True(component.Agent.Position.x > 5.8f, "the agent knows where its object is");
            Assert.Items("", Debug.Lines);
        }

        public void AgentsPlanAmongTheRuntimesThings()
        {
            const string Text = @"{'ploy': 1, 'thing_types': [{'name': 'bell',
                'actions': [{'name': 'ring', 'duration': 9}], 'goals': [{'name': 'sound', 'perform': ['ring']}]}]}";
            var bells = new TextAsset { name = "bells.ploy", bytes = Encoding.UTF8.GetBytes(Text.Replace('\'', '"')) };
            PloyAgent component = Spawn(bells);
            PloyRuntime.Instance.GetThings(bells).Add(7, "bell", default(Vector3));
            Engine.Run(2);
            Assert.Equal(7UL, component.Agent.ActionThing);
            Assert.Equal(1, PloyRuntime.Instance.GetThings(bells).Count);
            Assert.Throws<InvalidOperationException>(() => PloyRuntime.Instance.GetThings(sentry), "bells.ploy");
        }

        public void TheManualsScriptFires()
        {
            PloyAgent component = Spawn(sentry);
            component.gameObject.AddComponent<Guard>();
            Engine.Run(200);
            Assert.Equal(1, Debug.Lines.Count(line => line == "Bang"));
        }

        public void ADisabledComponentHaltsAndADestroyedOneLeaves()
        {
            PloyAgent component = Spawn(sentry), other = Spawn(sentry);
            component.LogEvents = true;
            component.Agent.SetInt("left_arm.rounds", 1);
            Engine.Run(5);
            component.enabled = false;
            Engine.Run(5);
            Assert.True(Debug.Lines.Last().StartsWith("Guard cancels `take_post`"), "the halt is logged");
            Assert.Equal(null, component.Agent.CurrentAction);
            component.enabled = true;
            UnityEngine.Object.Destroy(other);
            Engine.Run(1);
            Assert.Equal("take_post", component.Agent.CurrentAction);
            Assert.True(other.Agent.IsDisposed, "the other's agent is gone");
        }

        public void WhatTheAgentIsMadeFromCannotChangeAfterwards()
        {
            PloyAgent component = Spawn(sentry);
            component.AgentName = "sentry";
            Engine.Run(1);
            Assert.Throws<InvalidOperationException>(() => component.Behaviour = null, "already");
            Assert.Throws<InvalidOperationException>(() => component.AgentName = "other", "already");
            Assert.Throws<InvalidOperationException>(() => component.Includes = new PloyAgent.Include[1], "already");
            Assert.Equal("sentry", component.AgentName);
        }

        public void OnlyPlainDataHasPublicFields()
        {
            var own = typeof(PloyAgent).Assembly.GetExportedTypes().Where(type => type.Namespace == "Ploy");
            var closed = own.Where(type => type.IsClass || type.Name.EndsWith("Info"));
            Assert.Items("", closed.SelectMany(type => type.GetFields()).Where(field => !field.IsLiteral));
        }

        public void AnExceptionFromTickingStopsNoAgent()
        {
            PloyAgent component = Spawn(sentry);
            PloyRuntime.Instance.Ticking += () => throw new Exception("oops");
            Engine.Run(1);
            Assert.Items("exception: oops", Debug.Lines);
            Assert.True(component.Agent.CurrentAction != null, "the agent has ticked");
        }

        public void AComponentWhoseAgentIsDisposedOfCanStillBeEnabled()
        {
            PloyAgent component = Spawn(sentry);
            Engine.Run(1);
            component.Agent.Dispose();
            component.enabled = false;
            component.enabled = true;
            Engine.Run(1);
            Assert.Items("", Debug.Lines);
        }

        public void IncludesLoadAndReloadAndExceptionsAreLogged()
        {
            Func<string, byte[]> top = more =>
                Encoding.UTF8.GetBytes("{\"ploy\": 1, \"include\": [\"sentry.ploy.json\"]" + more + "}");
            PloyAgent component = Spawn(new TextAsset { name = "top.ploy", bytes = top("") });
            component.Includes = new[] { new PloyAgent.Include { File = sentry } };
            component.Agent.On("take_post", action =>
                {
                    throw new Exception("oops");
                });
            component.Agent.SetInt("left_arm.rounds", 1);
            Engine.Run(1);
            Assert.Items("exception: oops", Debug.Lines);
            Assert.Throws<PloyException>(() => PloyRuntime.Instance.Reload(component.Behaviour, top(",")),
                "top.ploy.json:1:");
            PloyRuntime.Instance.Reload(component.Behaviour,
                top(", \"facts\": [{\"name\": \"fresh\", \"type\": \"int\", \"initial\": 4}]"));
            Assert.Equal(4, component.Agent.GetInt("fresh"));
        }
    }
}
